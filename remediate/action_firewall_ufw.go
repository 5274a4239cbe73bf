package remediate

import (
	"fmt"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// allowInUfw adds rules that carry a comment of their own.
type allowInUfw struct {
	Direction string    `json:"direction"`
	Passages  []passage `json:"passages"`
	// First puts the rules ahead of those that deny.
	First bool   `json:"first,omitempty"`
	Tag   string `json:"tag"`
}

var _ = named[allowInUfw]("allow-in-ufw")

func (a allowInUfw) rule(p passage) string {
	from := shell.Format("from %s", p.From)
	if a.First {
		// ufw inserts no rule that differs from one it has only in its verdict or its place.
		from += " port 1024:65535"
	}
	return shell.Format("allow %s proto tcp ", a.Direction) + from + shell.Format(" to %s port %s comment %s", p.To, p.ports(), a.Tag)
}

func (a allowInUfw) tagged() string {
	return shell.Format("ufw show added | grep -cF %s", "comment '"+a.Tag+"'")
}

func (a allowInUfw) spec(host string) spec {
	var commands []string
	for _, p := range a.Passages {
		command := "ufw " + a.rule(p)
		if a.First {
			command = "ufw prepend " + a.rule(p) + " || ufw insert 1 " + a.rule(p) // prepend came with 0.36
		}
		commands = append(commands, command)
	}
	return spec{
		risk: Medium, command: shell.Script(commands...), undo: []action{removeFromUfw(a)},
		guards: checks(host, "ufw status | grep -x 'Status: active'", text.Of("ufw is active", "ufw 已启用")),
		verify: checks(host, fmt.Sprintf(`[ "$(%s)" = %d ]`, a.tagged(), len(a.Passages)), text.Of("ufw has the rules", "ufw 中已有这些规则")),
	}
}

type removeFromUfw allowInUfw

var _ = named[removeFromUfw]("remove-from-ufw")

func (a removeFromUfw) spec(host string) spec {
	var commands []string
	for _, p := range a.Passages {
		commands = append(commands, "ufw delete "+allowInUfw(a).rule(p))
	}
	gone := checks(host, `[ "$(`+allowInUfw(a).tagged()+`)" = 0 ]`, ruleHasGone(a.Tag))
	return spec{risk: Medium, command: shell.Script(commands...), settled: gone, verify: gone}
}
