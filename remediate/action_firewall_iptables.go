package remediate

import "doctor/internal/shell"

// allowInIptables inserts rules at the head of a built-in chain.
type allowInIptables struct {
	Legacy   bool      `json:"legacy,omitempty"`
	Table    string    `json:"table"`
	Chain    string    `json:"chain"`
	Passages []passage `json:"passages"`
	Tag      string    `json:"tag"`
}

var _ = named[allowInIptables]("allow-in-iptables")

func (a allowInIptables) command(verb string, p passage) string {
	program, match := "iptables", shell.Format("-s %s -d %s -p tcp -m multiport --dports %s", p.From, p.To, p.ports())
	if p.ipv6() {
		program = "ip6tables"
	}
	if a.Legacy {
		program += "-legacy"
	}
	if p.Reply {
		match = shell.Format("-s %s -d %s -p tcp ! --syn -m multiport --sports %s", p.To, p.From, p.ports())
	}
	return program + shell.Format(" -w -t %s %s %s ", a.Table, verb, a.Chain) + match + shell.Format(" -m comment --comment %s -j ACCEPT", a.Tag)
}

func (a allowInIptables) spec(host string) spec {
	var commands, present []string
	for _, p := range a.Passages {
		commands, present = append(commands, a.command("-C", p)+" 2>/dev/null || "+a.command("-I", p)), append(present, a.command("-C", p))
	}
	return spec{risk: Medium, command: shell.Script(commands...), verify: checks(host, shell.Script(present...), chainHasRules(a.Chain)), undo: []action{removeFromIptables(a)}}
}

type removeFromIptables allowInIptables

var _ = named[removeFromIptables]("remove-from-iptables")

func (a removeFromIptables) spec(string) spec {
	var commands []string
	for _, p := range a.Passages {
		commands = append(commands, "while "+allowInIptables(a).command("-C", p)+" 2>/dev/null; do "+allowInIptables(a).command("-D", p)+"; done")
	}
	return spec{risk: Medium, command: shell.Script(commands...)}
}
