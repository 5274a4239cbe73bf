# Probes that a repair needs: what earlier plans did, and which copies of etcd's data there are.

# records DIR: the last five plans, and a checksum that any further step would change.
probe_records() {
	readable "$1" || return
	printf 'checksum %s\n' "$(cat "$1"/*/progress 2>/dev/null | cksum)"
	for number in $(ls "$1" | sed -n '/^[0-9][0-9]*$/p' | sort -n | tail -n 5); do
		readable "$1/$number" || return
		printf 'record %s\n' "$number"
		sed 's/^/plan /' "$1/$number/plan.json" 2>/dev/null
		awk '{ print "mark " $0 }' "$1/$number/progress" 2>/dev/null
	done
	return 0
}

# copies SUBJECT DATA_DIR BACKUP_DIR...: the newest backups, and data that was moved aside by anyone.
# A cleanup's are left out: whoever ran it has given that cluster up.
probe_copies() {
	is_root || return $DENIED
	data=$2
	shift 2
	real=$(readlink -m -- "$data")
	[ "$real" = / ] || set -- "$@" "$real"/* "$real"/.[!.]* "$real"[._-]*
	found=
	for dir in "$@" /var/backups/etcd-* "$data"[._-]*; do
		case $dir in *.doctor-cleanup-* | "$real/member") continue ;; esac
		[ ! -d "$dir" ] || found=$found$NEWLINE$(find -H "$dir" -maxdepth 5 -type f \( -name db -o -name '*.db' \) -exec stat -c '%Y %n' -- {} +) || return
	done
	case $found in *[0-9]*) ;; *) return 0 ;; esac
	# To have lost the list in a pipe is not to have found no backup.
	found=$(printf '%s\n' "$found" | sort -u | sort -rn | sed -n '/./p' | sed -n 1,200p)
	[ "$found" ] && printf '%s\n' "$found" | {
		searched=0
		while read -r _ file; do
			objects=unknown
			# The newest one with objects settles the question; a few more give a choice.
			if [ $searched -lt 8 ]; then
				grep -qF /registry/ -- "$file" "${file%/snap/db}"/wal/*.wal 2>/dev/null && objects=yes searched=$((searched + 1))
				[ $objects = yes ] || { grep -qF /registry/ -- "$file"; [ $? = 1 ] && objects=no; }
			fi
			printf '%s %s\n' $objects "$(describe "$file")"
		done
	}
}
