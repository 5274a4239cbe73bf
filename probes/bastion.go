package probes

import (
	"os"
	"path/filepath"

	"doctor/internal/facts"
	"doctor/internal/facts/leftovers"
	"doctor/internal/installer"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// examineBastion reads the etcd certificates that KubeKey has cached and will hand out again.
func (c *collection) examineBastion() snapshot.Host {
	bastion := snapshot.Host{Probes: c.examineInstaller(), Certificates: map[string][]snapshot.Certificate{}}
	if c.forRepair {
		bastion.Probes[snapshot.Key(leftovers.KindLeftovers, "")] = installerState(c.cluster)
	}
	bastion.Probes[snapshot.Key(facts.KindInstallers, "")] = runningInstallers("/proc", c.cluster)
	if !installer.Of(c.cluster).Etcd.CachesCertificates {
		return bastion
	}
	// The cache lies beside the kk binary, which people keep beside the file.
	cache := filepath.Join(filepath.Dir(c.cluster.Source), "kubekey", "pki", "etcd")
	for _, host := range c.cluster.With(inventory.RoleEtcd) {
		path := filepath.Join(cache, filepath.Base("member-"+host.Name+".pem"))
		if data, err := os.ReadFile(path); err == nil {
			bastion.Certificates[path] = c.chains.parse(data)
		}
	}
	return bastion
}
