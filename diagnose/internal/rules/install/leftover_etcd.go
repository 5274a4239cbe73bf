package install

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.LeftoverEtcdState,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			if !h.Has(rule.EtcdRole) {
				checkUnwantedMember(c, ns, h.Etcd)
			} else if n := noteLeftoverMember(c, ns, h.Etcd); n != nil && h.Etcd.Data.HasObjects == facts.Yes {
				n.Saw(h, h.Etcd.DataDir, text.Of("holds Kubernetes objects", "含有 Kubernetes 对象")).
					Advise(text.Of("That data may be somebody's only copy of a cluster: do not delete it.", "这些数据可能是某个集群仅存的副本：不要删除。"))
			}
		}
	},
})

func noteLeftoverMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) *rule.Note {
	h := m.Host
	advertised := m.PeerURL().Host
	switch {
	case m.Process != nil && !m.Down() && m.Kind == c.EtcdKind() || m.Serving && !c.EtcdKind().NeedsKubelet:
		return nil
	case rule.OnlyAUnitIsLeft(m):
		return ns.On(h).WarningIf(!c.Profile.TrustsUnits).UnitState(m).Saw(h, facts.EtcdEnvFile, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在"))
	case m.NotInstalled() && m.Data.HasWAL == facts.Yes:
		return ns.On(h).DataState(m).Saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd"))
	case m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		return ns.On(h).WarningIf(!c.Profile.Etcd.TrustsEnvFile && m.Data.HasWAL != facts.Yes).
			Saw(h, facts.EtcdEnvFile, text.Of("exists, but there is no etcd.service", "存在，但没有 etcd.service")).DataState(m)
	case m.Unit.Exists() && h.Path(m.Program).Exists == facts.No:
		return ns.On(h).Saw(h, m.Program, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在")).UnitState(m)
	case m.Unit.Exists() && m.Down() && !m.Startable() && m.Data.HasWAL == facts.Yes && !rule.IsListed(c, m) && h.Path(facts.EtcdEnvFile).Exists == facts.No:
		return ns.On(h).Saw(h, facts.EtcdEnvFile, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在")).DataState(m)
	case m.Installed() && m.Data.HasWAL == facts.No && h.Holds(advertised) == facts.No && advertised != h.ClusterAddress() && advertised != h.InternalAddress && !facts.IsLoopback(advertised):
		return ns.On(h).Setting(h, m.Settings["initial-advertise-peer-urls"]).LastWords(m, signature.AddressNotHere).
			Saw(h, c.Source, text.Of("internal address %s", "内部地址 %s", h.ClusterAddress()))
	case m.Unit.Exists() && c.EtcdKind().NeedsKubelet:
		return ns.On(h).Warning().UnitState(m).Saw(h, c.Source, text.Of("wants etcd as a static pod", "要求以静态 Pod 方式运行 etcd"))
	}
	return nil
}

// checkUnwantedMember finds etcd's settings on a host that the file gives no etcd.
func checkUnwantedMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) {
	if m.Installed() && !c.EtcdKind().Foreign && len(c.Members()) > 0 && len(m.SettingsFiles) > 0 {
		ns.On(m.Host).Warning().UnitState(m).
			Saw(m.Host, m.SettingsFiles[0], text.Of("exists, but the host is not in the file's etcd group", "存在，但该主机不在文件的 etcd 组中"))
	}
}
