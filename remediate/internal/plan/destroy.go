package plan

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/remediate/internal/record"
)

// signsOfACluster returns whatever shows, or fails to rule out, that something was stored here.
func signsOfACluster(c *facts.Cluster) []text.Text {
	var signs []text.Text
	for _, m := range c.Members() {
		h := m.Host
		if m.HasKeys() != facts.No {
			signs = append(signs, msgDataSign.With(h.Name, m.DataDir, contents(m.Data.HasObjects, m.HasKeys())))
		}
		if !h.Knows(facts.KindCopies) {
			signs = append(signs, msgBackupsUnsearched.With(h.Name))
		}
		if copies := list.Where(h.Copies(), func(c facts.Copy) bool { return c.HasKeys() != facts.No }); len(copies) > 0 {
			signs = append(signs, msgDataSign.With(h.Name, copies[0].Name, contents(copies[0].HasObjects, copies[0].HasKeys())))
		}
	}
	for _, h := range c.Examined(inventory.RoleControlPlane, inventory.RoleWorker) {
		for _, file := range []string{facts.APIServerManifest, facts.AdminKubeconfig, facts.KubeletKubeconfig} {
			if h.Exists(file) || h.Path(file).Exists == facts.Unknown && h.Has(inventory.RoleControlPlane) {
				signs = append(signs, msgHostHas.With(h.Name, file))
				break
			}
		}
	}
	return signs
}

// DestroyToken names these hosts as they are now, since most clusters are called "sample".
// It changes with the machines, with their etcd and whether it serves, with --limit, and with every plan applied to them.
// One for the rest of a plan is none for a new plan, which may take more.
func (p *Plan) token() string {
	c, digest := p.Facts, sha256.New()
	fmt.Fprintln(digest, ReadHistory(c).Next, p.Resumed, slices.Sorted(slices.Values(p.choices.Limit)))
	for _, h := range c.Hosts {
		fmt.Fprintf(digest, "%q %q %t %q %d\n", h.Name, h.Address, h.Privileged(), h.Identity.MachineID, h.Etcd.HasKeys())
	}
	record.Sight(c, p.Kind).Digest(digest)
	return "destroy-" + hex.EncodeToString(digest.Sum(nil)[:4])
}

func (p *Planner) destroyAllowed() bool { return p.choices.DestroyToken == p.token() }
