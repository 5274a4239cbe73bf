package remediate

import (
	"fmt"
	"strings"

	"doctor/internal/shell"
)

// allowInNftables inserts rules at the head of the base chain that blocks: an accept in any other would not end it.
type allowInNftables struct {
	Family   string    `json:"family"`
	Table    string    `json:"table"`
	Chain    string    `json:"chain"`
	Passages []passage `json:"passages"`
	Tag      string    `json:"tag"`
}

var _ = named[allowInNftables]("allow-in-nftables")

func (a allowInNftables) rules() []string {
	var rules []string
	for _, p := range a.Passages {
		format, family := "%[1]s saddr %[2]s %[1]s daddr %[3]s tcp dport { %[4]s } accept comment %[5]q", "ip"
		if p.Reply {
			format = "%[1]s saddr %[3]s %[1]s daddr %[2]s tcp sport { %[4]s } tcp flags & (syn | ack) != syn accept comment %[5]q"
		}
		if p.ipv6() {
			family = "ip6"
		}
		rules = append(rules, fmt.Sprintf(format, family, p.From, p.To, p.ports(), a.Tag))
	}
	return rules
}

func (a allowInNftables) tagged() string {
	return shell.Format("nft -a list chain %s %s %s 2>/dev/null | grep -F %s", a.Family, a.Table, a.Chain, `comment "`+a.Tag+`"`)
}

func (a allowInNftables) spec(host string) spec {
	var inserts []string
	for _, rule := range a.rules() {
		inserts = append(inserts, strings.Join([]string{"insert rule", a.Family, a.Table, a.Chain, rule}, " "))
	}
	return spec{
		// One call is one transaction, so the rules are all there or none is.
		risk: Medium, command: a.tagged() + shell.Format(" || nft %s", strings.Join(inserts, "; ")), undo: []action{removeFromNftables(a)},
		guards: checks(host, shell.Format("nft list chain %s %s %s >/dev/null", a.Family, a.Table, a.Chain), chainIsThere(a.Chain)),
		verify: checks(host, a.tagged(), chainHasRules(a.Chain)),
	}
}

type removeFromNftables allowInNftables

var _ = named[removeFromNftables]("remove-from-nftables")

func (a removeFromNftables) spec(host string) spec {
	tagged := allowInNftables(a).tagged()
	return spec{
		risk:    Medium,
		command: "for handle in $(" + tagged + shell.Format(` | awk '{ print $NF }'); do nft delete rule %s %s %s handle "$handle"; done`, a.Family, a.Table, a.Chain),
		verify:  checks(host, "! "+tagged, ruleHasGone(a.Tag)),
	}
}
