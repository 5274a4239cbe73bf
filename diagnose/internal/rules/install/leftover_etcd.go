package install

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/signature"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.LeftoverEtcdState,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, h := range c.Examined() {
			if !h.Has(rule.EtcdRole) {
				checkUnwantedMember(c, ns, h.Etcd)
			} else if n := noteLeftoverMember(c, ns, h.Etcd); n != nil && h.Etcd.Data.HasObjects == facts.Yes {
				n.Saw(h, h.Etcd.DataDir, msgHasObjects).
					Advise(msgOnlyCopy)
			}
		}
	},
})

func noteLeftoverMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) *rule.Note {
	h := m.Host
	advertised, lost := m.PeerURL().Host, lostPart(c, m)
	switch {
	case m.Process != nil && !m.Down() && m.Kind == c.EtcdKind() || m.Serving && !c.EtcdKind().NeedsKubelet || runsAnotherWay(c, m):
		return nil
	case rule.OnlyAUnitIsLeft(m):
		return ns.On(h).WarningIf(!c.Profile.TrustsUnits).UnitState(m).Saw(h, facts.EtcdEnvFile, msgUnitWithoutFile)
	case lost != "":
		return ns.On(h).As(lostAPart).DataState(m).Saw(h, lost, msgAbsent).UnitState(m)
	case m.NotInstalled() && m.Data.HasWAL == facts.Yes:
		return ns.On(h).DataState(m).Saw(h, facts.EtcdUnit, msgNotInstalled)
	case m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		return ns.On(h).WarningIf(!c.Profile.Etcd.TrustsEnvFile && m.Data.HasWAL != facts.Yes).
			Saw(h, facts.EtcdEnvFile, msgFileWithoutUnit).DataState(m)
	case m.Unit.Exists() && h.Path(m.Program).Exists == facts.No:
		return ns.On(h).Saw(h, m.Program, msgUnitWithoutFile).UnitState(m)
	case lacksSettings(c, m):
		return ns.On(h).Saw(h, facts.EtcdEnvFile, msgUnitWithoutFile).DataState(m)
	case m.Installed() && m.Data.HasWAL == facts.No && h.Holds(advertised) == facts.No && advertised != h.ClusterAddress() && advertised != h.InternalAddress && !facts.IsLoopback(advertised):
		return ns.On(h).Setting(h, m.Settings["initial-advertise-peer-urls"]).LastWords(m, signature.AddressNotHere).
			Saw(h, c.Source, msgInternalAddress.With(h.ClusterAddress()))
	case m.Unit.Exists() && c.EtcdKind().NeedsKubelet:
		return ns.On(h).Warning().UnitState(m).Saw(h, c.Source, msgWantsStaticPod)
	}
	return nil
}

// lostPart names what is missing for a member to start on data that is no leftover, or returns "".
func lostPart(c *facts.Cluster, m *facts.Member) string {
	h := m.Host
	inUse := rule.IsListed(c, m) || h.Joined() && h.Exists(facts.APIServerManifest)
	switch {
	case m.Data.HasWAL != facts.Yes:
	case m.Unit.Exists() && h.Path(m.Program).Exists == facts.No && (inUse || m.Startable()):
		return m.Program
	case !inUse:
	case m.NotInstalled() && c.EtcdKind().NeedsKubelet:
		return facts.EtcdManifest
	case m.NotInstalled() || m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		return facts.EtcdUnit
	case lacksSettings(c, m):
		return facts.EtcdEnvFile
	}
	return ""
}

// lacksSettings leaves a member that the others list to etcd.bad-setting.
func lacksSettings(c *facts.Cluster, m *facts.Member) bool {
	return m.Unit.Exists() && m.Down() && !m.Startable() && m.Data.HasWAL == facts.Yes && !rule.IsListed(c, m) && m.Host.Path(facts.EtcdEnvFile).Exists == facts.No
}

// checkUnwantedMember finds etcd's settings on a host that the file gives no etcd.
func checkUnwantedMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) {
	if m.Installed() && !c.EtcdKind().Foreign && len(c.Members()) > 0 && len(m.SettingsFiles) > 0 {
		ns.On(m.Host).Warning().UnitState(m).
			Saw(m.Host, m.SettingsFiles[0], msgNotAnEtcdHost)
	}
}
