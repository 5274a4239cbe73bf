# installers: the PID, program and subcommand of each that runs. Arguments hold tokens, so only known words are printed.
probe_installers() {
	for comm in $(grep -lsxE 'kubeadm|kk|sealos|ansible-playboo|AnsiballZ_.*|(platform-)?python[0-9.]*|sudo' /proc/[0-9]*/comm); do
		dir=${comm%/comm}
		read -r program <"$comm" || continue
		# A kubeadm in a container, as kind runs it, sets up that container.
		[ "$program" = kubeadm ] && [ -e "$dir/ns/pid" ] && [ ! "$dir/ns/pid" -ef /proc/self/ns/pid ] && continue
		tr '\n\0' ' \n' <"$dir/cmdline" | awk -v pid="${dir#/proc/}" -v program="$program" '
			function say(what) { print pid, what; exit }
			program == "kubeadm" { if (/^(init|join|reset|upgrade)$/) say(program " " $0); next }
			program == "kk" { if (/^(create|add|delete|upgrade|init|run|apply|certs)$/) say(program " " $0); next }
			program == "sealos" { if (/^(run|apply|add|delete|reset)$/) say(program " " $0); next }
			program == "sudo" { if (/^echo BECOME-SUCCESS-/) say("ansible"); next }
			NR <= 3 && /(^|\/)ansible-playbook$/ { say("ansible-playbook") }
			NR <= 3 && /\/AnsiballZ_[^\/]*$/ { say("ansible") }'
	done 2>/dev/null
	return 0
}
