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
	"doctor/internal/text"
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
					Saw(m.Host, m.Settings["name"].Source, text.Of("ETCD_ENABLE_V2 is not true", "ETCD_ENABLE_V2 不是 true"))
			}
		}
	},
})

var v2Gone = cause.Wording{
	Explanation: text.Of("KubeKey up to version 3 runs etcdctl cluster-health, which needs the v2 API. etcd 3.6 no longer has it.", "KubeKey 3 及更早的版本执行 etcdctl cluster-health，它需要 v2 API；etcd 3.6 已将其移除。"),
	Advice:      text.Of("Use KubeKey 4 with this etcd, or declare it as etcd.type: external.", "请对这个 etcd 使用 KubeKey 4，或将它声明为 etcd.type: external。"),
}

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
			if rule.DiedOf(m, cause.EtcdVersionUnsupported) {
				ns.On(m.Host).As(olderThanItsCluster).Breaking(cause.EtcdMember).BlamedBy(m, cause.EtcdVersionUnsupported)
			}
			if m.Kind.NeedsKubelet || m.Version == "" || facts.ParseVersion(m.Version).Compare(facts.ParseVersion(oldest)) >= 0 {
				continue
			}
			// A flag can override the file's version, and Kubespray can ignore kubeadm's objections.
			ns.On(m.Host).WarningIf(installed == "" || apiserver.AnyAnswers(c)).LikelyIf(installed == "").
				Saw(m.Host, "etcd", text.Of("version %s; kubeadm %s needs %s or later", "版本 %s；kubeadm %s 需要 %s 或更高", m.Version, kubeadm, oldest))
		}
	},
})

var olderThanItsCluster = cause.Wording{
	Title:       text.Of("etcd is older than its data or its cluster", "etcd 的版本低于它的数据或所在集群的版本"),
	Explanation: text.Of("It refuses to go back to an earlier version. Its data is not at fault.", "它拒绝回退到更早的版本。问题不在数据。"),
	Advice:      text.Of("Put back the version of etcd that ran before, and restart it. Leave the data directory alone.", "请换回之前运行的 etcd 版本并重启。不要动数据目录。"),
}
