# An etcd holds no certificate open, so its settings must tell. Both commands are for users_of.

# named_files WHO ROOT CWD: the files that the options on the input name, and those that their settings files name.
named_files() {
	tr ',{}' '\n' | awk '/^[ \t]*#/ { next } { sub(/[ \t]+#.*/, ""); gsub(/["\047\r]/, "") } key != "" { $0 = key "=" $0; key = "" }
		/^-[-a-z]*-(file|dir)$/ { key = $0; next }
		match(tolower($0), /(file|dir) *[=:] *-?/) { print (tolower($0) ~ /(config.|environment)file/ ? "settings" : "file"), substr($0, RSTART + RLENGTH) }' |
		while read -r kind file; do
			case $file in '') continue ;; /*) ;; *) file=$3/$file ;; esac
			printf '%s/names\t%s\n' "$1" "$file"
			[ "$2" -ef / ] && printf '%s/names\t%s\n' "$1" "$(readlink -m -- "$file")"
			[ "$kind" = settings ] && [ ${#4} -lt 2 ] && [ -f "$2$file" ] && head -c 65536 -- "$2$file" | named_files "$1" "$2" "$3" "$4+"
		done
}

running_etcds() {
	for comm in $(grep -lsxE 'etcd([-_.]?v?[0-9].*)?' [0-9]*/comm); do
		pid=${comm%/comm}
		{ tr '\0' '\n' <"$pid/cmdline"; tr '\0' '\n' <"$pid/environ" | grep ^ETCD_; } | named_files "$pid" "$pid/root" "$(readlink "$pid/cwd")"
	done
}
