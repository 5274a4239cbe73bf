# users_of MORE PATH...: prints "PID n", program, unit and file, between tabs, for each process that has a file open or
# mapped, its working directory, or a container's mount, at or below a path. A path that is itself a link is not followed.
# MORE is a command that prints further "PID/names<tab>FILE" lines.
#
# Names are compared as device and path within it, by the mount table of each namespace. That sees through
# bind mounts, and touches no open file, which might be on a dead server. It needs busybox.sh.
#
# It fails unless the word "whole" comes through every stage, since a search that breaks off finds nothing too.
#
# Our own programs do not count. Nor does a shell or pager on a terminal that only looks: it loses nothing.
users_of() (
	set +e; more=$1; shift; cd /proc || exit
	# links prints the name, target and mode of each link at or in the paths.
	links() { find "$@" -maxdepth 1 -type l -printf '%p\t%l\t%m\n'; }
	! is_busybox find || links() {
		find "$@" -maxdepth 1 -type l -exec busybox stat -c '%a %N' {} + | sed -n "s/^\([0-7]*\) '\([^']*\)' -> '\(.*\)'\$/\2\t\3\t\1/p"; }
	spaces=$(links self/ns/mnt [0-9]*/ns/mnt)
	[ "$spaces" ] || { echo 'find cannot list the processes'; exit 1; }
	lineage() { chain=' '; while [ "$1" -gt 0 ] && read -r stat <"$1/stat"; do chain="$chain$1 "; set -- ${stat##*\) }; set -- "$2"; done; }
	lineage $$; callers=$chain
	{
		printf '%s\n' "$spaces"; grep -H '' self/mountinfo
		for name; do real=$(readlink -m -- "${name%/*}/"); printf 'self/target\t%s\t%s\n' "${real%/}/${name##*/}" "$name"; done
		tables=$(printf '%s\n' "$spaces" | awk '!seen[$2]++ && NR > 1 { print $1 + 0 "/mountinfo" }'); grep -H '' /dev/null $tables
		links [0-9]*/fd [0-9]*/cwd; grep -aH ' /' [0-9]*/maps; $more
	} | awk -F '\t' '
		function plain(name) { gsub(/\\040/, " ", name); return name == "/" ? "" : name }
		function place(ns, name, dir) {
			for (dir = name; !((ns, dir) in mount); ) if (!sub(/\/[^\/]*$/, "", dir)) return ns == space["self"] ? name : place(space["self"], name)
			return mount[ns, dir] substr(name, length(dir) + 1) }
		function report(at, name) { if (at !~ /( \(deleted\)|\/\/deleted)$/) for (name in target)
			if (index(at "/", target[name] "/") == 1 && !said[pid, how, name]++) print pid, how, name substr(at, length(target[name]) + 1) }
		{ split($1, word, /[\/:]/); pid = word[1]; how = word[2]; file = $2 }
		how == "ns" { space[pid] = $2; next }
		how == "target" { target[$3] = place(space[pid], $2); next }
		how == "mountinfo" { split($0, word, " "); at = plain(word[5]); from = mount[space[pid], at] = word[3] plain(word[4])
			if (pid == "self") hosted[from, at]
			while (!((from, at) in hosted)) if (at ~ /^\/kubelet\/(pods|plugins)\//) next; else if (!sub(/^\/[^\/]*/, "", at)) { report(from); next }
			next }
		how == "maps" { file = substr($0, index($0, " /") + 1); if (pid file == last) next; last = pid file }
		how == "cwd" { listed = 1 }
		END { if (listed) print "whole" }
		how ~ /^(fd|cwd)$/ && file !~ /^\// { next }
		how == "fd" && $3 == 500 { how = "read" }
		{ report(place(space[pid], file)) }' | while read -r pid how file; do
		program=etcd unit=$pid
		case $pid in whole) echo whole; continue ;; *.service) pid=0 ;; *[!0-9]*) continue ;; *)
			lineage "$pid"; case $chain in *" $$ "*) continue ;; esac
			case $how$callers in cwd*" $pid "*) continue ;; esac
			read -r stat <"$pid/stat" || continue
			program=${stat#*\(}; program=${program%\)*}; set -- ${stat##*\) }
			case $how/$5 in */0) ;; cwd/* | read/*) case $program in sh | [bd]ash | [kz]sh | tcsh | fish | su | sudo | less | more | pager | tail) continue ;; esac ;; esac
			unit=; while read -r line; do case $line in *kubepods*) unit=kubepods; break ;; 0::/?* | *:name=systemd:*) unit=${line##*/} ;; esac; done <"$pid/cgroup" || continue
		esac
		printf 'PID %s\t%s\t%s\t%s\n' "$pid" "$program" "${unit:--}" "$file"
	done | sort -u | awk '$0 == "whole" { whole = 1; next } { print } END { if (!whole) { print "the search for programs broke off"; exit 1 } }'
) 2>/dev/null
