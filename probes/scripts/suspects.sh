# Probes of the files of a component that may be failing.

# inspect SUBJECT PATH...: when each last changed in any way, and its size. Of a certificate or key, only whether it is one.
probe_inspect() {
	shift
	for path; do
		shift
		readable "$path"
		case $? in
		0) set -- "$@" "$path" ;;
		"$ABSENT") printf 'absent %s\n' "$path" ;;
		esac
		case $path in *.crt | *.key | *.pem | *.pub) [ -f "$path" ] && [ -r "$path" ] && ! grep -q -e '-----END ' "$path" && printf 'not-pem %s\n' "$path" ;; esac
	done
	[ $# = 0 ] || stat -L -c 'file %Z %s %f %n' -- "$@"
}

# lines FILE WORD...: the first lines that hold one of the words, with their numbers, unless they may hold a secret.
probe_lines() {
	file=$1
	shift
	readable "$file" || return
	for word; do
		grep -snaF -e "$word" -- "$file" | grep -aviE '^[0-9]+:[[:space:]]*#|-data:|token|passw|secret|auth"? *[=:]' | head -n 3 | cut -c 1-300
	done
}

probe_packages() {
	grep -shE ' (install|upgrade|remove|Installed:|Updated:|Upgrade:|Upgraded:|Erased?:) (containerd|docker|runc|cri-|kube|etcd|haproxy|nginx|keepalived)' \
		/var/log/dpkg.log /var/log/yum.log /var/log/dnf.rpm.log | tail -n 20
}
