package remediate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/inventory"
)

// signsOfACluster returns whatever shows, or fails to rule out, that something was stored here.
func signsOfACluster(c *facts.Cluster) []text.Text {
	var signs []text.Text
	for _, m := range c.Members() {
		h := m.Host
		if m.HasKeys() != facts.No {
			signs = append(signs, text.Of("%s:%s: %s.", "%s:%s：%s。", h.Name, m.DataDir, contents(m.Data.HasObjects, m.HasKeys())))
		}
		if !h.Knows(facts.KindCopies) {
			signs = append(signs, text.Of("The backups on %s could not be searched.", "无法搜索 %s 上的备份。", h.Name))
		}
		if copies := where(h.Copies(), func(c facts.Copy) bool { return c.HasKeys() != facts.No }); len(copies) > 0 {
			signs = append(signs, text.Of("%s:%s: %s.", "%s:%s：%s。", h.Name, copies[0].Name, contents(copies[0].HasObjects, copies[0].HasKeys())))
		}
	}
	for _, h := range c.Examined(inventory.RoleControlPlane, inventory.RoleWorker) {
		for _, file := range []string{facts.APIServerManifest, facts.AdminKubeconfig, facts.KubeletKubeconfig} {
			if h.Exists(file) || h.Path(file).Exists == facts.Unknown && h.Has(inventory.RoleControlPlane) {
				signs = append(signs, text.Of("%s has %s.", "%s 上有 %s。", h.Name, file))
				break
			}
		}
	}
	return signs
}

// destroyToken names these hosts as they are now, since most clusters are called "sample".
// It changes with the machines, with their etcd and whether it serves, and with every plan applied to them.
func destroyToken(c *facts.Cluster, kind Kind) string {
	digest := sha256.New()
	fmt.Fprintln(digest, readHistory(c).next)
	for _, h := range c.Hosts {
		fmt.Fprintf(digest, "%q %q %t %q %d\n", h.Name, h.Address, h.Privileged(), h.Identity.MachineID, h.Etcd.HasKeys())
	}
	sight(c, kind).digest(digest)
	return "destroy-" + hex.EncodeToString(digest.Sum(nil)[:4])
}

func (p *planner) destroyAllowed() bool { return p.choices.DestroyToken == destroyToken(p.c, p.Kind) }
