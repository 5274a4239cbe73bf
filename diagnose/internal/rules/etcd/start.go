package etcd

import (
	"maps"
	"slices"
	"strings"
	"time"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/component"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/probes/snapshot"
)

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdBadSetting,
	Breaks: []cause.Effect{cause.EtcdMember},
	Follows: []rule.Need{
		rule.OnSameHost(cause.InstallerBug), rule.OnSameHost(cause.InventoryDuplicateHost), rule.OnSameHost(cause.InventoryWrongInterface),
		rule.OnSameHost(cause.PKIFileMissing), rule.OnSameHost(cause.LeftoverEtcdState),
	},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range c.InstalledMembers() {
			line, said := m.LastWords().Last(func(l component.Line) bool { return l.Blames(cause.EtcdBadSetting) || l.Is(signature.NoEnvFile) })
			lostItsSettings := m.Down() && m.Unit.Exists() && !m.Startable() && m.Host.Path(facts.EtcdEnvFile).Exists == facts.No
			if said && !rule.OnlyAUnitIsLeft(m) || lostItsSettings && rule.IsListed(c, m) {
				n := ns.On(m.Host).Quote(m.Host, m.Log().Source, line.Gist())
				for _, setting := range settingsBehind(m, line) {
					n.Setting(m.Host, setting)
				}
				for _, file := range list.Where(m.SettingsFiles, func(file string) bool { return m.Host.Path(file).Exists == facts.No }) {
					n.Saw(m.Host, file, msgAbsent)
				}
			}
			checkListening(c, ns, m)
			for _, side := range []string{"peer", "client"} {
				for _, url := range m.ListenURLs(side) {
					// The address that it also advertises is the inventory's fault, or the host's.
					if m.Down() && m.Startable() && reach.Misaddressed(m.Host, url.Host) && url.Host != m.PeerURL().Host && url.Host != m.Host.InternalAddress {
						ns.On(m.Host).Setting(m.Host, m.Settings["listen-"+side+"-urls"]).OwnAddresses(m.Host).LastWords(m, signature.AddressNotHere)
					}
				}
			}
		}
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			client := h.EtcdClient()
			for _, endpoint := range list.Where(client.Endpoints, func(e string) bool { return facts.ParseURLs(e) == nil && facts.ParseURLs("https://"+e) == nil }) {
				ns.On(h).As(endpointWithoutPort).Breaking(cause.EtcdService).Quote(h, client.Source, endpoint)
			}
		}
	},
})

// settingsBehind returns the settings that a complaint names, as a flag or as a variable.
func settingsBehind(m *facts.Member, line component.Line) []component.Setting {
	if line.Has("couldn't find local name") {
		return []component.Setting{m.Configured["name"], m.Configured["initial-cluster"]}
	}
	var named []component.Setting
	words := rule.OptionWords.FindAllString(line.Text, -1)
	for _, name := range slices.Sorted(maps.Keys(m.Configured)) {
		variable := "ETCD_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
		if slices.Contains(words, variable) || slices.Contains(words, "-"+name) || slices.Contains(words, "--"+name) {
			named = append(named, m.Configured[name], m.Variables[variable])
		}
	}
	return named
}

// checkListening finds a member that runs, but not where it tells the others to look.
func checkListening(c *facts.Cluster, ns *rule.Notes, m *facts.Member) {
	if !m.Started || m.Host.AccessAddress != "" {
		return
	}
	for _, port := range []struct {
		url               facts.URL
		side, advertising string
		breaks            cause.Effect
	}{
		{m.PeerURL(), "peer", "initial-advertise-peer-urls", cause.EtcdPeers},
		{m.ClientURL(), "client", "advertise-client-urls", cause.EtcdService},
	} {
		if port.side == "peer" && len(c.Members()) == 1 || m.Host.Holds(port.url.Host) != facts.Yes {
			continue
		}
		deaf := m.Host.Listens(port.url.Host, port.url.Port) == facts.No && m.Host.Dial(port.url.Address()).Result == snapshot.Refused
		otherScheme := !slices.ContainsFunc(m.ListenURLs(port.side), func(u facts.URL) bool { return u.TLS == port.url.TLS })
		if deaf || otherScheme {
			ns.On(m.Host).As(listensElsewhere).Breaking(port.breaks).
				Setting(m.Host, m.Settings["listen-"+port.side+"-urls"]).Setting(m.Host, m.Settings[port.advertising])
		}
	}
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdPermissions,
	Breaks: []cause.Effect{cause.EtcdMember},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range list.Where(c.InstalledMembers(), (*facts.Member).Down) {
			data, files := m.Forbidden()
			forbidden := slices.Concat(data, files)
			line, said := list.Where(m.LastWords(), func(l component.Line) bool { return isError(l) && !l.Has("docker.sock", "exec") }).Saying(signature.Forbidden + "|desired file permission")
			// A complaint from a unit that has given up is stale if its user can use everything now.
			stale := m.Unit.Idle() && m.User() != "" && m.Host.Probe(facts.KindEtcdAccess, m.User()).Status == snapshot.OK && line.Has("permission denied")
			// Its user may not make the directory anew, but that it is gone is the fault.
			noDirectory := m.Data.HasWAL == facts.No && !m.Host.Exists(m.DataDir) && line.Has(m.DataDir)
			if len(forbidden) == 0 && (!said || stale || noDirectory && hasLostItsData(m)) {
				continue
			}
			n := ns.On(m.Host).LikelyIf(len(forbidden) == 0).Quote(m.Host, m.Log().Source, line.Gist())
			if wrongMode := line.Has("desired file permission") || noDirectory; len(forbidden) > 0 || wrongMode {
				n.Repair(propose.GiveBackFiles{Host: m.Host.Name, Data: len(data) > 0 || wrongMode, Files: files})
			}
			if m.User() != "" {
				n.Quote(m.Host, m.Unit.Name, "User="+m.User())
			}
			if len(forbidden) == 0 {
				n.After(cause.HostSELinux, m.Host)
				forbidden = []string{m.DataDir}
			}
			for _, name := range forbidden[:min(len(forbidden), 3)] {
				if p := m.Host.Path(name); p.Owner != "" {
					n.Saw(m.Host, name, msgOwnerAndMode.With(p.Owner, p.Group, p.Mode))
				} else {
					n.Saw(m.Host, name, msgClosedToUser)
				}
			}
		}
	},
})

// isError tells etcd's errors from its warnings, in both of its log formats.
func isError(l component.Line) bool {
	return !l.Manager && !l.Has(`"level":"info"`, `"level":"warn"`, `"level":"debug"`, " I | ", " W | ", " N | ", " INFO: ", "[WARNING]", "check file permission") ||
		l.Has("failed to start etcd", "failed to verify flags")
}

var _ = rule.Register(rule.Rule{
	Cause:  cause.EtcdStopped,
	Breaks: []cause.Effect{cause.EtcdMember},
	Late:   true,
	After:  []*cause.Cause{cause.EtcdQuorumLost},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range list.Where(c.InstalledMembers(), (*facts.Member).Startable) {
			switch {
			case m.Process != nil && m.Process.State == "T":
				ns.On(m.Host).As(frozen).Saw(m.Host, "/proc", msgSuspended.With(m.Process.PID))
			case m.HasLeader == facts.Yes && !m.Kind.NeedsKubelet && m.Unit.FileState == "disabled":
				ns.On(m.Host).As(notStartedAtBoot).Warning().Breaking().Quote(m.Host, "systemctl is-enabled etcd", m.Unit.FileState)
			case !m.Down() || explainedStart(ns, m):
			case m.Parked():
				ns.On(m.Host).Repair(propose.StartMember{Host: m.Host.Name}).DataState(m).
					Saw(m.Host, facts.ParkedManifest, msgParked)
			case m.Unit.Idle() && m.Process == nil && (m.Unit.Active == "inactive" || m.Unit.Result != "exit-code" && !slices.ContainsFunc(m.LastWords(), component.Line.IsFatal) || editedSinceItFailed(m)):
				n := ns.On(m.Host).Repair(propose.StartMember{Host: m.Host.Name}).UnitState(m).DataState(m)
				if m.Unit.Masked() {
					n.Advise(msgMasked)
				}
			case m.WaitedForQuorum() && (c.Leading() == nil || ns.Found(nil, cause.EtcdPeers)): // etcd.quorum-lost says so
			case m.Process != nil && ns.Found(m.Host, cause.EtcdPeers): // what stops its peers stops our questions too
			case stillStarting(m):
				ns.CouldNotTell(m.Host, msgStillStarting)
			case !m.Kind.NeedsKubelet || len(m.LastWords()) > 0:
				ns.On(m.Host).Possible().As(failsToStart).UnitState(m)
			}
		}
		for _, e := range reach.ExternalEndpoints(c) {
			if e.Dial.Result == snapshot.Refused {
				e.Note(c, ns).Likely().As(externalRefuses)
			}
		}
	},
})

// explainedStart reports whether another cause says why the member is down. That it has never started is no reason.
func explainedStart(ns *rule.Notes, m *facts.Member) bool {
	own := slices.ContainsFunc(ns.ByHost[m.Host.Name], func(n *rule.Note) bool {
		return n.Severity == rule.Error && n.Has(cause.EtcdMember) && !n.Has(cause.EtcdMemberUnstarted)
	})
	return own || !m.Unit.Idle() && m.LastWords().Say(signature.NoClusterToJoin) && ns.Found(nil, cause.EtcdPeers, cause.EtcdMember)
}

// stillStarting also covers a static pod that started between the look for its process and the look at its log.
func stillStarting(m *facts.Member) bool {
	young := m.Process != nil && m.Process.Age < time.Minute
	logging := m.Kind.NeedsKubelet && len(m.Log().Ended.Since(m.Host.Now())) > 0
	return (young || logging) && !slices.ContainsFunc(m.LastWords(), component.Line.IsFatal)
}

func editedSinceItFailed(m *facts.Member) bool { return len(m.Log().Ended) > 0 && m.LastWords() == nil }
