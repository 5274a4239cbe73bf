package install

import (
	"slices"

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
			} else if !noteLostParts(c, ns, h.Etcd) {
				if n := noteLeftoverMember(c, ns, h.Etcd); n != nil && h.Etcd.Data.HasObjects == facts.Yes {
					n.Saw(h, h.Etcd.DataDir, msgHasObjects).Advise(msgOnlyCopy)
				}
			}
		}
	},
})

func noteLeftoverMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) *rule.Note {
	h := m.Host
	advertised := m.PeerURL().Host
	switch {
	case atWork(c, m):
		return nil
	case rule.OnlyAUnitIsLeft(m):
		return ns.On(h).WarningIf(!c.Profile.TrustsUnits).UnitState(m).Saw(h, facts.EtcdEnvFile, msgUnitWithoutFile)
	case m.NotInstalled() && m.Data.HasWAL == facts.Yes:
		return ns.On(h).DataState(m).Saw(h, facts.EtcdUnit, msgNotInstalled)
	case m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		return ns.On(h).WarningIf(!c.Profile.Etcd.TrustsEnvFile && m.Data.HasWAL != facts.Yes).
			Saw(h, facts.EtcdEnvFile, msgFileWithoutUnit).DataState(m)
	case m.Unit.Exists() && h.Path(m.Program).Exists == facts.No:
		return ns.On(h).Saw(h, m.Program, msgUnitWithoutFile).UnitState(m)
	case lacksSettings(m) && m.Down() && m.Data.HasWAL == facts.Yes && !rule.IsListed(c, m):
		return ns.On(h).Saw(h, facts.EtcdEnvFile, msgUnitWithoutFile).DataState(m)
	case m.Installed() && m.Data.HasWAL == facts.No && h.Holds(advertised) == facts.No && advertised != h.ClusterAddress() && advertised != h.InternalAddress && !facts.IsLoopback(advertised):
		return ns.On(h).Setting(h, m.Settings["initial-advertise-peer-urls"]).LastWords(m, signature.AddressNotHere).
			Saw(h, c.Source, msgInternalAddress.With(h.ClusterAddress()))
	case m.Unit.Exists() && c.EtcdKind().NeedsKubelet:
		return ns.On(h).Warning().UnitState(m).Saw(h, c.Source, msgWantsStaticPod)
	}
	return nil
}

func atWork(c *facts.Cluster, m *facts.Member) bool {
	return m.Process != nil && !m.Down() && m.Kind == c.EtcdKind() || m.Serving && !c.EtcdKind().NeedsKubelet || runsAnotherWay(c, m)
}

// noteLostParts finds a member that cannot start, or could not start again, on data that is no leftover.
func noteLostParts(c *facts.Cluster, ns *rule.Notes, m *facts.Member) bool {
	h, lost := m.Host, lostParts(c, m)
	runs := m.Process != nil && !m.Down() && m.Unit.Active == "active"
	if m.Data.HasWAL != facts.Yes || len(lost) == 0 || !runs && (atWork(c, m) || !dataInUse(c, m)) {
		return false
	}
	n := ns.On(h).As(lostAPart).DataState(m).UnitState(m)
	if runs {
		n.Warning().Breaking().Advise(msgRunsUntilStopped)
	}
	for _, part := range lost {
		n.Saw(h, part, msgAbsent)
	}
	if slices.Contains(lost, m.Program) {
		n.Advise(msgMistypedProgram)
	}
	return true
}

func lostParts(c *facts.Cluster, m *facts.Member) (lost []string) {
	switch {
	case m.NotInstalled() && c.EtcdKind().NeedsKubelet:
		return []string{facts.EtcdManifest}
	case m.NotInstalled() || m.Installed() && !m.Kind.NeedsKubelet && m.Unit.Absent():
		lost = append(lost, facts.EtcdUnit)
	case m.Unit.Exists() && m.Host.Path(m.Program).Exists == facts.No:
		lost = append(lost, m.Program)
	}
	// A listed member that is down for want of its settings alone is etcd.bad-setting.
	if lacksSettings(m) && (!m.Down() || !rule.IsListed(c, m)) {
		lost = append(lost, facts.EtcdEnvFile)
	}
	return lost
}

func lacksSettings(m *facts.Member) bool {
	return m.Unit.Exists() && !m.Startable() && m.Host.Path(facts.EtcdEnvFile).Exists == facts.No
}

// dataInUse reports whether the member's data belongs to this cluster. While no member answers,
// any sign of a cluster around it must do, since it may be the last copy.
func dataInUse(c *facts.Cluster, m *facts.Member) bool {
	if rule.IsListed(c, m) || m.Host.Joined() && m.Host.Exists(facts.APIServerManifest) {
		return true
	}
	members := c.Members()
	ofAnotherCluster := func(other *facts.Member) bool { return other.ClusterID != 0 && other.ClusterID != m.ClusterID }
	return c.Listing() == nil && (m.Startable() || slices.ContainsFunc(c.Examined(rule.ControlPlaneRole), (*facts.Host).Joined) ||
		slices.ContainsFunc(members, (*facts.Member).Startable) && !slices.ContainsFunc(members, ofAnotherCluster))
}

// checkUnwantedMember finds etcd's settings on a host that the file gives no etcd.
func checkUnwantedMember(c *facts.Cluster, ns *rule.Notes, m *facts.Member) {
	if m.Installed() && !c.EtcdKind().Foreign && len(c.Members()) > 0 && len(m.SettingsFiles) > 0 {
		ns.On(m.Host).Warning().UnitState(m).
			Saw(m.Host, m.SettingsFiles[0], msgNotAnEtcdHost)
	}
}
