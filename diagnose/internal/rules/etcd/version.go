package etcd

import (
	"cmp"
	"strings"

	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause: cause.EtcdV2APIOff,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range list.Where(c.InstalledMembers(), func(m *facts.Member) bool { return m.InstallerChecksV2() && m.HasLeader == facts.Yes }) {
			check := m.Host.Probe(facts.KindEtcdctl, "cluster-health")
			complaint, _, _ := strings.Cut(check.Output, "\n")
			switch version := facts.ParseVersion(m.Version); {
			case version.AtLeast(3, 6, 0):
				// Whoever put 3.6 here did not use this installer's etcd step, and may never run it.
				ns.On(m.Host).Warning().As(v2Gone).Quote(m.Host, "etcd", m.Version)
			case check.Status == snapshot.Failed && !m.Settings.IsOn("enable-v2") && (version.AtLeast(3, 4, 0) || m.Settings.Value("enable-v2") != ""):
				ns.On(m.Host).Repair(propose.SetEtcdOption{Host: m.Host.Name, Name: "enable-v2", Value: "true"}).
					WarningIf(apiserver.AnyAnswers(c)).Quote(m.Host, "etcdctl cluster-health", complaint).
					Saw(m.Host, m.Settings["name"].Source, msgV2Off)
			}
		}
	},
})

// oldestEtcd is the oldest external etcd that kubeadm accepts, from each of its releases on, newest first.
var oldestEtcd = []struct{ kubeadm, etcd string }{
	{"1.34.2", "3.5.24"}, {"1.34.0", "3.5.21"},
	{"1.33.6", "3.5.24"}, {"1.33.0", "3.5.11"},
	{"1.32.10", "3.5.24"}, {"1.32.0", "3.5.11"},
	{"1.31.14", "3.5.24"}, {"1.31.0", "3.5.11"},
	{"1.28.0", "3.4.13"}, {"1.0.0", "3.2.18"},
}

func oldestEtcdFor(kubeadm string) string {
	for _, limit := range oldestEtcd {
		if facts.ParseVersion(kubeadm).Compare(facts.ParseVersion(limit.kubeadm)) >= 0 {
			return limit.etcd
		}
	}
	return ""
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdVersionUnsupported,
	Breaks: []cause.Effect{cause.EtcdService},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		var installed string
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			installed = cmp.Or(installed, h.KubeadmVersion())
		}
		kubeadm := cmp.Or(installed, c.Kubernetes.Version)
		oldest := oldestEtcdFor(kubeadm)
		for _, m := range c.InstalledMembers() {
			if rule.LogBlames(m, cause.EtcdVersionUnsupported) {
				ns.On(m.Host).As(olderThanItsCluster).Breaking(cause.EtcdMember).BlamedBy(m, cause.EtcdVersionUnsupported)
			}
			if m.Kind.NeedsKubelet || m.Version == "" || facts.ParseVersion(m.Version).Compare(facts.ParseVersion(oldest)) >= 0 {
				continue
			}
			// A flag can override the file's version, and Kubespray can ignore kubeadm's objections.
			ns.On(m.Host).WarningIf(installed == "" || apiserver.AnyAnswers(c)).LikelyIf(installed == "").
				Saw(m.Host, "etcd", msgTooOldForKubeadm.With(m.Version, kubeadm, oldest))
		}
	},
})
