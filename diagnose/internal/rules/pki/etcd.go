package pki

import (
	"regexp"
	"slices"

	"doctor/diagnose/internal/reach"
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/signature"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// harmOf returns what breaks when a file with that use is bad. A server certificate is mostly the peer one too.
func harmOf(use facts.Use) []cause.Effect {
	switch use {
	case facts.UseServer, facts.UsePeer:
		return []cause.Effect{cause.EtcdPeers, cause.EtcdService}
	case facts.UseControlPlane:
		return []cause.Effect{cause.EtcdService}
	default:
		return nil
	}
}

var _ = rule.Register(rule.Rule{
	Cause: cause.PKIFileMissing,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		noteMissingAPIServerFiles(c, ns)
		for _, h := range c.Examined(rule.EtcdRole, rule.ControlPlaneRole) {
			for _, file := range filesInUse(h) {
				problem := fileProblem(h, file)
				if problem.IsZero() {
					continue
				}
				harm := harmOf(file.Use)
				if slices.Contains(harm, cause.Effect(cause.EtcdPeers)) {
					harm = append(harm, cause.EtcdMember)
				}
				ns.On(h).WarningIf(file.Assumed).Breaking(harm...).Repair(propose.ReplaceTLSFile{Host: h.Name, Path: file.Path}).Saw(h, file.Path, problem).LastWords(h.Etcd, signature.Phrases(file.Path+": "))
			}
		}
	},
})

// fileProblem says why the file is of no use, if that is so.
func fileProblem(h *facts.Host, file facts.TLSFile) text.Text {
	switch p := h.Path(file.Path); {
	case p.Exists == facts.No:
		return msgFileAbsent.With(file.NamedIn)
	case p.Owner != "" && p.Size == 0:
		return msgFileEmpty.With(file.NamedIn)
	case !file.IsKey && h.Probe(facts.KindCertificate, file.Path).Status == snapshot.OK && h.Certificate(file.Path) == nil:
		return msgNoCertificate.With(file.NamedIn)
	case file.IsKey && h.Etcd.LastWords().Say("PEM data in key input") && slices.ContainsFunc(h.Etcd.OwnTLSFiles(), func(own facts.TLSFile) bool { return own.Path == file.Path }):
		return msgNoKey.With(file.NamedIn)
	}
	return text.Text{}
}

// filesInUse leaves out the files of an etcd that nothing would start, or that the host is not meant to have.
func filesInUse(h *facts.Host) []facts.TLSFile {
	return list.Where(h.EtcdTLSFiles(), func(file facts.TLSFile) bool {
		if file.Use == facts.UseControlPlane {
			// kubeadm's configuration outlives a reset, and the installer copies the files again.
			return file.NamedIn != facts.KubeadmConfigFile || !facts.Within(file.Path, "/etc/kubernetes/pki")
		}
		return h.Has(rule.EtcdRole) && h.Etcd.Startable()
	})
}

// trustCheck is one certificate, as judged by one host's authorities.
type trustCheck struct {
	holder, judge *facts.Host
	leaf, ca      string
	use           facts.Use
}

func (t trustCheck) fails() bool {
	return t.judge.Trusts(t.ca, t.holder.Certificate(t.leaf)) == facts.No
}

// trustChecks returns every judgement on which etcd and its clients depend.
func trustChecks(c *facts.Cluster) []trustCheck {
	var checks []trustCheck
	members := list.Where(c.InstalledMembers(), (*facts.Member).Startable)
	for _, m := range members {
		server, admin := m.ServerPair(), m.AdminPair()
		for _, other := range members {
			if len(members) > 1 {
				checks = append(checks, trustCheck{m.Host, other.Host, m.PeerPair().Cert, other.PeerPair().CA, facts.UsePeer})
			}
			checks = append(checks,
				trustCheck{m.Host, other.Host, admin.Cert, other.ServerPair().CA, facts.UseAdmin},
				trustCheck{m.Host, other.Host, server.Cert, other.AdminPair().CA, facts.UseAdmin})
		}
		for _, h := range c.Examined(rule.ControlPlaneRole) {
			client := h.EtcdClient().Pair
			checks = append(checks,
				trustCheck{h, m.Host, client.Cert, server.CA, facts.UseControlPlane},
				trustCheck{m.Host, h, server.Cert, client.CA, facts.UseControlPlane})
		}
	}
	return checks
}

var _ = rule.Register(rule.Rule{
	Cause: cause.PKIEtcdCAMismatch,
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		failed := list.Where(trustChecks(c), trustCheck.fails)
		common, agreed := c.CommonAuthority()
		for _, t := range failed {
			leaf, ca := t.holder.Certificate(t.leaf), t.judge.Certificate(t.ca)
			atFault := []*facts.Host{t.holder, t.judge}
			switch {
			case t.holder.Trusts(t.holder.Etcd.PeerPair().CA, leaf) == facts.No && !slices.Contains(leaf.SignedBy, common):
				atFault = atFault[:1]
			case agreed && slices.Contains(leaf.SignedBy, common):
				atFault = atFault[1:]
			case agreed:
				atFault = atFault[:1]
			}
			signer := msgUnknownSigner
			if len(leaf.SignedBy) > 0 {
				signer = msgSignedBy.With(leaf.SignedBy[0])
			}
			n := ns.On(atFault...).Breaking(harmOf(t.use)...).Saw(t.judge, t.ca, msgAuthority.With(ca.KeyID))
			if slices.Contains(atFault, t.holder) {
				n.Saw(t.holder, t.leaf, signer).Repair(propose.ReplaceTLSFile{Host: t.holder.Name, Path: t.leaf})
			} else {
				n.Repair(propose.ReplaceTLSFile{Host: t.judge.Name, Path: t.ca})
			}
		}
		for _, e := range reach.ExternalEndpoints(c) {
			if ca := e.From.EtcdClient().Pair.CA; e.From.Trusts(ca, e.Dial.Served) == facts.No {
				e.Note(c, ns).Likely().Saw(e.From, ca, msgNotSigned.With(e.URL.Address()))
			}
		}
		if len(failed) > 0 {
			return
		}
		// etcd reads its CA only when it starts.
		for _, m := range list.Where(c.InstalledMembers(), func(m *facts.Member) bool { return m.Started && m.HasLeader == facts.No }) {
			if line, ok := rule.Lately(m, rule.JustNow).Saying(signature.UnknownCA); ok &&
				m.Host.Path(m.PeerPair().CA).Modified.After(m.Host.Now().Add(-m.Process.Age)) {
				ns.On(m.Host).Likely().As(oldCAInMemory).Repair(propose.RestartMember{Host: m.Host.Name}).Breaking(cause.EtcdPeers).Quote(m.Host, m.Log().Source, line.Gist())
			}
		}
	},
})

var _ = rule.Register(rule.Rule{
	Cause:   cause.PKIEtcdSANMissing,
	Follows: []rule.Need{rule.OnSameHost(cause.InventoryWrongInterface)},
	Check: func(c *facts.Cluster, ns *rule.Notes) {
		for _, m := range c.Members() {
			cached := c.CachedCertificate(m.Host)
			staleCache := cached != "" && !facts.Covers(&c.Bastion.Certificates[cached][0], m.Host.ClusterAddress())
			moveCache := msgMoveCache.With(cached)
			if staleCache && m.NotInstalled() {
				ns.On(m.Host).Warning().As(cachedForOtherAddress).Saw(nil, cached, namesIn(&c.Bastion.Certificates[cached][0], m.Host.ClusterAddress()))
			}
			check := func(file string, url facts.URL, use facts.Use) {
				if leaf := m.Host.Certificate(file); leaf != nil && url.TLS && m.Startable() && !facts.Covers(leaf, url.Host) && !reach.Misaddressed(m.Host, url.Host) {
					n := ns.On(m.Host).Breaking(harmOf(use)...).Saw(m.Host, file, namesIn(leaf, url.Host)).
						Repair(propose.ReplaceTLSFile{Host: m.Host.Name, Path: file, Lacks: url.Host})
					if staleCache {
						n.Advise(moveCache)
					}
				}
			}
			check(m.ServerPair().Cert, m.ClientURL(), facts.UseControlPlane)
			if len(c.Members()) > 1 {
				check(m.PeerPair().Cert, m.PeerURL(), facts.UsePeer)
			}
			for _, url := range facts.ParseURLs(m.Host.EtcdClient().Endpoints...) {
				if facts.IsLoopback(url.Host) {
					check(m.ServerPair().Cert, url, facts.UseControlPlane)
				}
			}
		}
		checkSourceAddresses(c, ns)
		for _, e := range reach.ExternalEndpoints(c) {
			if e.Dial.Served != nil && !facts.Covers(e.Dial.Served, e.URL.Host) {
				e.Note(c, ns).Saw(e.From, rule.DialSource(e.Dial), namesIn(e.Dial.Served, e.URL.Host))
			}
		}
	},
})

var rejectedCaller = regexp.MustCompile(`tls: \\?"([0-9a-f.:]+)\\?" does not match any of DNSNames`)

// checkSourceAddresses finds a member that calls from another address than it listens on. Peers check that one too.
func checkSourceAddresses(c *facts.Cluster, ns *rule.Notes) {
	for _, m := range c.InstalledMembers() {
		line, _ := rule.Lately(m, rule.JustNow).Find("does not match any of DNSNames")
		caller := rejectedCaller.FindStringSubmatch(line.Text)
		for _, other := range c.InstalledMembers() {
			file := other.PeerPair().Cert
			if leaf := other.Host.Certificate(file); caller != nil && leaf != nil && other.Host.Holds(caller[1]) == facts.Yes && !facts.Covers(leaf, caller[1]) {
				ns.On(other.Host).Breaking(cause.EtcdPeers).Saw(other.Host, file, namesIn(leaf, caller[1])).Quote(m.Host, m.Log().Source, caller[0]).
					Repair(propose.ReplaceTLSFile{Host: other.Host.Name, Path: file, Lacks: caller[1]})
			}
		}
	}
}
