# Probes of any host.

probe_clock() { date +%s.%N; }

probe_identity() {
	for file in /proc/sys/kernel/hostname /proc/sys/kernel/osrelease /etc/machine-id /proc/uptime; do
		value=
		[ -r "$file" ] && read -r value <"$file"
		printf '%s=%s\n' "${file##*/}" "$value"
	done
	printf 'machine='
	show /proc/sys/kernel/arch 2>/dev/null || uname -m
}

# tools SUBJECT NAME...: what each prints of an input that is known. Other probes use these in pipes, where one that fails,
# or is an empty file, would pass for having found nothing.
probe_tools() {
	shift
	for tool; do
		case $tool in
		ls) set -- -d / ;; find) set -- / -maxdepth 0 ;; stat) set -- -c %n / ;; readlink) set -- -f / ;;
		awk) set -- 1 ;; sed) set -- -n p ;; grep) set -- . ;; cut) set -- -c 1- ;; tr) set -- -d - ;; od) set -- -An -tx1 ;;
		*) set -- ;;
		esac
		printf '%s ' "$tool"
		case $tool in
		sort) echo Linux | sort ;; # for a file that claims to be empty it would make a temporary one
		*) "$tool" "$@" </proc/sys/kernel/ostype ;;
		esac 2>/dev/null || printf '\n%s' "$tool"
		echo
	done
}

probe_file() {
	readable "$1" || return
	[ -f "$1" ] || return $ABSENT
	case $1 in
	/etc/fstab | /etc/resolv.conf) show "$1" ;;
	/etc/kubernetes/manifests/* | /etc/kubernetes/*.doctor-stopped) without_environment <"$1" ;;
	*) head -c 131072 -- "$1" ;;
	esac
}

# Of a pod's environment only etcd's settings and proxies leave the host. Every line keeps its number.
without_environment() {
	awk '(size += length($0)) > 131072 { exit }
		depth && match($0, /^[ \t]*/) && RLENGTH >= depth { print ""; next }
		{ depth = 0 }
		/name:/ { keep = toupper($0) ~ /NAME: *["\047]?(ETCD_|(HTTPS?|NO)_PROXY)/ }
		/^[ \t]*- *value:/ { keep = 0 }
		!keep && match($0, /^[ \t-]*value:/) { depth = RLENGTH - 5; $0 = substr($0, 1, RLENGTH) " REDACTED" }
		!keep && /name:/ { gsub(/value: *("[^"]*"|[^,}]*)/, "value: REDACTED") }
		{ print }'
}

# Only certificates leave the host, even from a file that holds a key too.
probe_certificate() {
	readable "$1" || return
	[ -f "$1" ] || return $ABSENT
	awk '/-----BEGIN/ { keep = /BEGIN CERTIFICATE-----/ } keep { print } /-----END/ { keep = 0 }' <"$1"
}

describe() { stat -L -c '%F|%s|%a|%U|%G|%Y|%n' -- "$@"; }

# paths SUBJECT PATH...: a line for each path, without its contents.
probe_paths() {
	shift
	for path; do
		shift
		if [ -e "$path" ]; then
			set -- "$@" "$path"
		else
			readable "$path"
			[ $? = $ABSENT ] && printf 'absent||||||%s\n' "$path"
		fi
	done
	[ $# = 0 ] || describe "$@"
}

# entries PATH: how many a folder has. A link has none of its own.
probe_entries() {
	readable "$1" || return
	[ -d "$1" ] && [ ! -L "$1" ] || return $ABSENT
	names=$(ls -Aq -- "$1") || return
	printf %s "$names" | awk 'END { print NR }'
}

# find_unit_dirs sets $unit_dirs, in the order in which systemd searches them.
find_unit_dirs() {
	unit_dirs=
	for dir in /run/systemd/transient /etc/systemd/system /run/systemd/system /run/systemd/generator /usr/local/lib/systemd/system \
		/usr/lib/systemd/system /lib/systemd/system /run/systemd/generator.late /sys/fs/cgroup/system.slice /sys/fs/cgroup/systemd/system.slice; do
		[ -d $dir ] && unit_dirs="$unit_dirs $dir"
	done
}

# A unit is there, in $dir, if it has a file, or still runs after its file has gone.
has_unit() {
	for dir in $unit_dirs; do
		[ -e "$dir/$1" ] || [ -L "$dir/$1" ] && return 0
	done
	return 1
}

# units SUBJECT UNIT...
probe_units() {
	shift
	find_unit_dirs
	services='' others='' state=Id,LoadState,ActiveState,SubState,UnitFileState,FragmentPath,DropInPaths
	for unit; do
		# systemd searches at length for each unit that it does not have.
		has_unit "$unit" || { printf 'Id=%s\nLoadState=not-found\nActiveState=inactive\nSubState=dead\n\n' "$unit"; continue; }
		case $unit in *.service) services="$services $unit" ;; *) others="$others $unit" ;; esac
	done
	have systemctl || return $NO_TOOL
	# systemd 219 fails at a property that the unit lacks. Without -p, 239 and 245 fail on a newer kernel.
	[ -z "$others" ] || { telling systemctl show -p $state -- $others && echo; } || return
	[ -z "$services" ] || telling systemctl show -p $state,MainPID,Result,ExecMainStatus,User,WorkingDirectory,ExecStart,Environment,EnvironmentFiles -- $services
}

# unit_files SUBJECT UNIT...: what units tells, as far as files can, for a systemd that does not answer.
probe_unit_files() {
	shift
	find_unit_dirs
	for unit; do
		printf '\nId=%s\n' "$unit"
		has_unit "$unit" || { echo LoadState=not-found; continue; }
		file=$dir/$unit state=disabled
		[ -c "$file" ] && { printf 'LoadState=masked\nUnitFileState=masked\n'; continue; }
		for link in /etc/systemd/system/*.wants/"$unit"; do [ -L "$link" ] && state=enabled; done
		# Drop-ins apply in the order of their names. Of two with one name, the first found counts.
		drop_ins=$(for dir in $unit_dirs; do ls -d "$dir/$unit".d/*.conf 2>/dev/null; done | awk -F / '!seen[$NF]++ { print $NF, $0 }' | sort | awk '{ printf "%s ", $2 }')
		printf 'LoadState=loaded\nUnitFileState=%s\nFragmentPath=%s\nDropInPaths=%s\n' $state "$file" "$drop_ins"
		[ ! -f "$file" ] || awk '/^[ \t]*[#;]/ { next } { sub(/\r$/, ""); more = sub(/\\$/, " "); line = line $0 } more { next }
			line ~ /^[ \t]*(User|WorkingDirectory|ExecStart|Environment(File)?)[ \t]*=/ { print line } { line = "" }' "$file" $drop_ins || return
	done
}

# read_journal ARGUMENT... sets $entries. A pipe would hide that journalctl has failed.
read_journal() {
	entries=
	have journalctl || return $NO_TOOL
	is_root || return $DENIED
	entries=$(journalctl -q --no-pager -o short-iso "$@")
}

# A Go program that crashes may print thousands of lines of stacks after its last words. A log that shows a stack
# is read from that much further back, and only the stack of the goroutine that ran is kept.
PAST_STACKS=10000
shows_stack() { case $1 in *" goroutine "[0-9]*"]:"*) ;; *) return 1 ;; esac }
# In the journal and in a pod's log alike, the text starts at the fourth field. The third tells systemd's lines apart.
without_idle_stacks() {
	awk '$4 == "goroutine" && /]:$/ { idle = !/\[running/; writer = $3; if (idle) next }
		idle && $3 == writer { if (NF == 3 || $4 == "created" || /\)$|\.(go|s):[0-9]+( \+0x.*| fp=.*)?$/) next; idle = 0 }
		{ print }'
}

# journald cannot tell the unit of a process that has already exited, so -u misses its last words, and systemd's
# reason for not starting a program. systemd names the unit itself: in USER_UNIT, if it is 219 and has forked.
unit_journal() {
	read_journal -a -n "$2" _SYSTEMD_UNIT="$1" + _UID=0 UNIT="$1" + _UID=0 USER_UNIT="$1" + _UID=0 _TRANSPORT=journal SYSLOG_IDENTIFIER="${1%.service}"
}

probe_journal() {
	unit_journal "$1" "$2"
	code=$?
	if shows_stack "$entries"; then
		unit_journal "$1" $PAST_STACKS
		code=$?
		entries=$(printf '%s\n' "$entries" | without_idle_stacks | tail -n "$2")
	fi
	[ "$entries" ] || return $code
	printf '%s\n' "$entries" | cut -c 1-1200 && return $code
}

# The last two runs of a static pod's container, read from disk so that no runtime is needed.
probe_pod_log() {
	readable /var/log/pods || return
	logs=$(ls -tr /var/log/pods/kube-system_"$1"-*/"$1"/*.log 2>/dev/null | tail -n 2)
	[ "$logs" ] || { docker_log "$@"; return; }
	printf '%s\n' "$logs" | while IFS= read -r log; do
		printf '==> %s\n' "$log"
		entries=$(tail -n "$2" -- "$log")
		shows_stack "$entries" && entries=$(tail -n $PAST_STACKS -- "$log" | without_idle_stacks | tail -n "$2")
		printf %s "$entries" | cut -c 1-1200
	done
}

show_process() {
	read -r line <"/proc/$1/stat" || return
	printf 'pid %s\nstat %s\n' "$1" "$line"
	[ -O "/proc/$1" ] && echo ours
	while read -r line; do
		case $line in 0::* | *:name=systemd:*) printf 'cgroup %s\n' "${line#*:*:}" ;; esac
	done <"/proc/$1/cgroup"
}

# processes SUBJECT PATTERN: of the environment, only etcd's settings and proxies are read.
probe_processes() {
	# grep's status tells nothing here, since processes come and go. It has worked if it finds Linux.
	found=$(grep -lsxE "Linux|$2" /proc/sys/kernel/ostype /proc/[0-9]*/comm)
	[ "$found" ] || return
	for comm in ${found#/proc/sys/kernel/ostype}; do
		dir=${comm%/comm}
		show_process "${dir#/proc/}" || continue
		{ tr '\n\0' ' \n' <"$dir/cmdline"; printf '\n=\n'; tr '\n\0' ' \n' <"$dir/environ"; } |
			awk '$0 == "" { next } $0 == "=" { env = 1; next } !env { print "arg " $0; next }
				/^ETCD_/ || tolower($0) ~ /^(https?|no)_proxy=/ { print "env " $0 }' || return
	done 2>/dev/null
	return 0
}

# A stranger's command line may hold its secrets, so only its name and unit are read.
probe_owner() { show_process "$1" 2>/dev/null || return $ABSENT; }

# The file system of a path, or of its nearest existing parent: bytes, then inodes.
probe_disk() {
	path=$1
	until [ -e "${path:-/}" ]; do path=${path%/*}; done
	stat -f -c '%S %b %a %c %d' -- "${path:-/}"
}

probe_mounts() { grep -vE ' /(proc|sys|dev|run)[/ ]|/kubelet/pods/|/overlay2/|/containers/' /proc/mounts; }

probe_kubeadm_version() { "$2" version -o short; }

probe_mount_units() {
	grep -sH '^Where=' /etc/systemd/system/*.mount /run/systemd/system/*.mount
	return 0
}
