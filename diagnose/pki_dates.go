package diagnose

import (
	"time"

	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// datedFile is a certificate that something depends on, and the hosts by whose clocks it is judged.
type datedFile struct {
	holder      *facts.Host
	path        string
	certificate *snapshot.Certificate
	judges      []*facts.Host
	harm        []cause.Effect
	renewal     propose.Intent
}

func datedFiles(c *facts.Cluster) []datedFile {
	var files []datedFile
	judges := c.Examined(etcdRole, controlPlaneRole)
	for _, h := range judges {
		for _, file := range filesInUse(h) {
			if certificate := h.Certificate(file.Path); certificate != nil {
				files = append(files, datedFile{h, file.Path, certificate, judges, harmOf(file.Use), propose.ReplaceTLSFile{Host: h.Name, Path: file.Path}})
			}
		}
	}
	return append(files, kubernetesDatedFiles(c)...)
}

// checkDates notes each certificate that is out of date by some host's clock.
// If it is so by every clock that might be right, the fault is its own; otherwise it is that clock's.
func checkDates(c *facts.Cluster, ns *notes, invalid func(*snapshot.Certificate, time.Time) bool, words func(*snapshot.Certificate) text.Text) {
	right := c.Taken.Add(rightOffset(c))
	now := map[*facts.Host]time.Time{}
	for _, h := range c.Examined() {
		now[h] = h.Now()
	}
	for _, file := range datedFiles(c) {
		if invalid(file.certificate, right) && invalid(file.certificate, c.Taken) {
			n := ns.on(file.holder).breaking(file.harm...).saw(file.holder, file.path, words(file.certificate))
			if right.After(file.certificate.NotAfter) {
				n.repair(file.renewal)
			}
			continue
		}
		for _, judge := range list.Where(file.judges, func(h *facts.Host) bool { return invalid(file.certificate, now[h]) }) {
			n := ns.on(judge).breaking(file.harm...).after(cause.TimeSkew, judge).quote(judge, "date", moment(now[judge]))
			if judge == file.holder {
				n.saw(judge, file.path, words(file.certificate))
			}
		}
	}
}

var _ = register(rule{
	cause: cause.PKIExpired,
	check: func(c *facts.Cluster, ns *notes) {
		expired := func(certificate *snapshot.Certificate, now time.Time) bool { return now.After(certificate.NotAfter) }
		checkDates(c, ns, expired, validUntil)
		noteStaleServingCertificates(c, ns)
		for _, m := range c.InstalledMembers() {
			dial, file := m.Host.Dial(m.ClientURL().Address()), m.Host.Certificate(m.ServerPair().Cert)
			if dial.Served != nil && file != nil && expired(dial.Served, c.Taken) && !expired(file, c.Taken) && m.Process != nil {
				ns.on(m.Host).as(renewedButNotLoaded).repair(propose.RestartMember{Host: m.Host.Name}).breaking(cause.EtcdPeers, cause.EtcdService).saw(m.Host, dialSource(dial), validUntil(dial.Served)).saw(m.Host, m.ServerPair().Cert, validUntil(file))
			}
		}
	},
})

var renewedButNotLoaded = cause.Wording{
	Explanation: text.Of("The file has been renewed, but the program still serves the old certificate.", "文件已经更新，但程序仍在使用旧证书。"),
	Advice:      text.Of("Restart it, one host at a time.", "请逐台重启该程序。"),
}

var _ = register(rule{
	cause: cause.PKINotYetValid,
	check: func(c *facts.Cluster, ns *notes) {
		// A clock within noticeableSkew counts as right, so it must not make a certificate wrong.
		checkDates(c, ns,
			func(certificate *snapshot.Certificate, now time.Time) bool {
				return now.Add(noticeableSkew).Before(certificate.NotBefore)
			},
			func(certificate *snapshot.Certificate) text.Text {
				return text.Of("valid from %s", "自 %s 起生效", moment(certificate.NotBefore))
			})
	},
})
