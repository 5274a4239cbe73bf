package remediate

import (
	"testing"

	"doctor/internal/facts"
	"doctor/internal/facts/traffic"
	"doctor/internal/firewall"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/plan"
)

// The blocks are constructed: the lab has one release of firewalld and of ufw.
func TestWhereRulesAreAdded(t *testing.T) {
	const advice firewall.Manager = ""
	oldFirewalld := firewall.Block{Manager: firewall.Firewalld, Tool: "iptables", Table: "filter", BaseChain: "INPUT", Zone: "public", Direction: firewall.In}
	ufw := firewall.Block{Manager: firewall.Ufw, Tool: "iptables", Table: "filter", BaseChain: "INPUT", Direction: firewall.In}
	with := func(b firewall.Block, change func(*firewall.Block)) firewall.Block {
		change(&b)
		return b
	}
	explicit := with(oldFirewalld, func(b *firewall.Block) { b.Explicit = true })
	for name, c := range map[string]struct {
		block firewall.Block
		dump  string
		want  firewall.Manager
	}{
		"firewalld's catch-all":                  {block: oldFirewalld, want: firewall.Firewalld},
		"a reject in firewalld with priorities":  {block: explicit, dump: ":IN_public_pre - [0:0]", want: firewall.Firewalld},
		"a reject in firewalld without them":     {block: explicit, dump: ":IN_public_deny - [0:0]", want: firewall.Iptables},
		"ufw's policy":                           {block: ufw, want: firewall.Ufw},
		"ufw's before.rules":                     {block: with(ufw, func(b *firewall.Block) { b.Rule = "-A ufw-before-input -j DROP" }), want: firewall.Iptables},
		"an outgoing block in firewalld's table": {block: firewall.Block{Manager: firewall.Firewalld, Tool: "nft", Table: "firewalld", BaseChain: "filter_OUTPUT", Direction: firewall.Out}, want: advice},
		"a name that nft would read as commands": {block: firewall.Block{Manager: firewall.Nftables, Tool: "nft", Table: "t", BaseChain: "in; flush ruleset"}, want: advice},
	} {
		h := &facts.Host{Found: &snapshot.Host{Probes: map[string]snapshot.Probe{snapshot.Key(traffic.KindFirewall, c.block.Tool): {Status: snapshot.OK, Output: c.dump}}}}
		g, ok := plan.GateOf(h, c.block)
		if !ok {
			g.Through = advice
		}
		if g.Through != c.want {
			t.Errorf("%s: through %q, want %q", name, g.Through, c.want)
		}
	}
}
