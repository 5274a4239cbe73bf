# teardown.sh DIR: once standard input ends, removes the lab whose directory is DIR.
# The test holds the other end, so the lab goes however the test ends.
dir=${1:?}
id=${dir##*/}
cat >/dev/null
trap '' PIPE

cgroups=()
[[ ! -f $dir/cgroups ]] || mapfile -t cgroups <"$dir/cgroups"

processes() {
	((${#cgroups[@]} == 0)) || find "${cgroups[@]}" -name cgroup.procs -exec cat {} + 2>/dev/null | sort -u
}

# A host ends with SIGKILL to its systemd, never with a shutdown; nspawn then leaves by itself.
for ((round = 0; round < 600; round++)); do
	pids=$(processes)
	[[ $pids ]] || break
	for pid in $pids; do
		read -r name 2>/dev/null <"/proc/$pid/comm" || continue
		if [[ $name == systemd ]] || ((round > 200)); then
			kill -KILL "$pid" 2>/dev/null
		fi
	done
	sleep 0.05
done

for namespace in "/run/netns/$id"-*; do
	[[ -e $namespace ]] || continue
	if [[ $namespace == *-bastion ]]; then
		ip netns pids "${namespace##*/}" | xargs -r kill -KILL 2>/dev/null
	fi
	ip netns delete "${namespace##*/}"
done

for cgroup in "${cgroups[@]}"; do
	for ((round = 0; round < 100; round++)); do
		find "$cgroup" -depth -type d -delete 2>/dev/null
		[[ -d $cgroup ]] || continue 2
		sleep 0.05
	done
	echo "cannot remove $cgroup" >&2
	exit 1
done
rm -rf --one-file-system "$dir"
