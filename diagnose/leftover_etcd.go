package diagnose

import (
	"slices"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/signature"
	"doctor/internal/text"
)

var _ = register(rule{
	cause:  cause.LeftoverEtcdState,
	breaks: []cause.Effect{cause.EtcdMember},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			if !h.Has(etcdRole) {
				checkUnwantedMember(c, ns, h.Etcd)
			} else if n := noteLeftoverMember(c, ns, h.Etcd); n != nil && h.Etcd.Data.HasObjects == facts.Yes {
				n.saw(h, h.Etcd.DataDir, text.Of("holds Kubernetes objects", "含有 Kubernetes 对象")).
					advise(text.Of("That data may be somebody's only copy of a cluster: do not delete it.", "这些数据可能是某个集群仅存的副本：不要删除。"))
			}
		}
	},
})

func noteLeftoverMember(c *facts.Cluster, ns *notes, m *facts.Member) *note {
	h := m.Host
	advertised := m.PeerURL().Host
	switch {
	case m.Process != nil && !m.Down() && m.Kind == c.EtcdKind() || m.Serving && !c.EtcdKind().NeedsKubelet:
		return nil
	case onlyAUnitIsLeft(m):
		return ns.on(h).warningIf(!c.Profile.TrustsUnits).unitState(m).saw(h, facts.EtcdEnvFile, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在"))
	case m.NotInstalled() && m.Data.HasWAL == facts.Yes:
		return ns.on(h).dataState(m).saw(h, facts.EtcdUnit, text.Of("etcd is not installed", "未安装 etcd"))
	case m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		return ns.on(h).warningIf(!c.Profile.Etcd.TrustsEnvFile && m.Data.HasWAL != facts.Yes).
			saw(h, facts.EtcdEnvFile, text.Of("exists, but there is no etcd.service", "存在，但没有 etcd.service")).dataState(m)
	case m.Unit.Exists() && h.Path(m.Program).Exists == facts.No:
		return ns.on(h).saw(h, m.Program, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在")).unitState(m)
	case m.Unit.Exists() && m.Down() && !m.Startable() && m.Data.HasWAL == facts.Yes && !isListed(c, m) && h.Path(facts.EtcdEnvFile).Exists == facts.No:
		return ns.on(h).saw(h, facts.EtcdEnvFile, text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在")).dataState(m)
	case m.Installed() && m.Data.HasWAL == facts.No && h.Holds(advertised) == facts.No && advertised != h.ClusterAddress() && advertised != h.InternalAddress && !facts.IsLoopback(advertised):
		return ns.on(h).setting(h, m.Settings["initial-advertise-peer-urls"]).lastWords(m, signature.AddressNotHere).
			saw(h, c.Source, text.Of("internal address %s", "内部地址 %s", h.ClusterAddress()))
	case m.Unit.Exists() && c.EtcdKind().NeedsKubelet:
		return ns.on(h).warning().unitState(m).saw(h, c.Source, text.Of("wants etcd as a static pod", "要求以静态 Pod 方式运行 etcd"))
	}
	return nil
}

func onlyAUnitIsLeft(m *facts.Member) bool {
	return m.Unit.Exists() && !m.Startable() && m.Data.HasWAL == facts.No && m.Host.Path(facts.EtcdEnvFile).Exists == facts.No
}

func isListed(c *facts.Cluster, m *facts.Member) bool {
	listing := c.Listing()
	return listing != nil && slices.ContainsFunc(listing.Members, func(l facts.ListedMember) bool { return l.ID == m.ID })
}

// checkUnwantedMember finds etcd's settings on a host that the file gives no etcd.
func checkUnwantedMember(c *facts.Cluster, ns *notes, m *facts.Member) {
	if m.Installed() && !c.EtcdKind().Foreign && len(c.Members()) > 0 && len(m.SettingsFiles) > 0 {
		ns.on(m.Host).warning().unitState(m).
			saw(m.Host, m.SettingsFiles[0], text.Of("exists, but the host is not in the file's etcd group", "存在，但该主机不在文件的 etcd 组中"))
	}
}
