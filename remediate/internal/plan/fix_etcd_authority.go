package plan

import (
	"slices"

	"doctor/diagnose"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/text"
	"doctor/probes/snapshot"
	"doctor/remediate/internal/action"
)

// trustedBy returns the file by which the member judges a certificate with that use.
func trustedBy(m *facts.Member, use facts.Use) string {
	if use == facts.UsePeer {
		return m.PeerPair().CA
	}
	return m.ServerPair().CA
}

// clusterAuthority returns the members that have the cluster's CA for that use: a strict
// majority of all, or all that have any, provided that none is out of sight.
func (f *fixer) clusterAuthority(use facts.Use) (ca *snapshot.Certificate, holders []*facts.Member, unanimous bool) {
	voters, byKey := 0, map[string][]*facts.Member{}
	for _, m := range f.c.InstalledMembers() {
		if own := m.Host.Certificate(trustedBy(m, use)); own != nil {
			voters++
			if byKey[own.KeyID] = append(byKey[own.KeyID], m); len(byKey[own.KeyID]) > len(holders) {
				ca, holders = own, byKey[own.KeyID]
			}
		}
	}
	unanimous = len(holders) == voters
	if len(holders) <= len(f.c.Members())/2 && (!unanimous || len(unprivileged(facts.HostsOf(f.c.Members()))) > 0) {
		return nil, nil, false
	}
	return ca, holders, unanimous
}

var noCommonAuthority = text.Of("No CA is shown to be the one that most members trust, and doctor neither chooses nor makes one. Decide which to keep, and give every host its certificate and certificates signed by it.",
	"无法确定多数成员信任的是哪个 CA，而 doctor 既不替你选择，也不会新建 CA。请决定保留哪一个，再把它的证书以及由它签发的证书放到每台主机上。")

func (f *fixer) otherAuthority(h *facts.Host, name string, holder *facts.Member, use facts.Use) text.Text {
	return text.Of("%s on %s does not go with the CA that most members trust, and doctor never replaces a CA. If the host belongs to this cluster, move its etcd certificates aside, copy %s to it from %s, and run doctor fix again.",
		"%[2]s 上的 %[1]s 与多数成员信任的 CA 不一致，而 doctor 从不替换 CA。如果该主机确实属于本集群，请把它的 etcd 证书移走，从 %[4]s 把 %[3]s 复制过去，再重新运行 doctor fix。",
		name, h.Name, trustedBy(holder, use), holder.Host.Name)
}

func (f *fixer) expiredAuthority(h *facts.Host, name string) text.Text {
	return text.Of("The CA itself, %s on %s, is out of date, and doctor never replaces a CA. Sign its certificate anew with the same key and subject, copy that to every host, and restart the members one at a time.",
		"CA 本身（%[2]s 上的 %[1]s）已过期，而 doctor 从不替换 CA。请用同一私钥和主题重新签发 CA 证书，复制到每台主机，再逐个重启成员。", name, h.Name)
}

// supplyAuthority copies the CA's certificate to a host that has none.
func (f *fixer) supplyAuthority(r *Repair, h *facts.Host, use facts.Use) text.Text {
	pair := h.TLSPairs()[use]
	if f.replaces(r, h, pair.CA) {
		return text.Text{}
	}
	ca, holders, unanimous := f.clusterAuthority(use)
	own, leaf := h.Certificate(pair.CA), h.Certificate(pair.Cert)
	switch {
	case own != nil && f.c.Taken.After(own.NotAfter):
		return f.expiredAuthority(h, pair.CA)
	case ca == nil || own == nil && !unanimous:
		return noCommonAuthority
	case own != nil:
		return f.otherAuthority(h, pair.CA, holders[0], use)
	case leaf != nil && !slices.Contains(leaf.SignedBy, ca.KeyID):
		return f.otherAuthority(h, pair.Cert, holders[0], use)
	}
	from := action.Authority{Host: holders[0].Host.Name, Cert: trustedBy(holders[0], use)}
	r.Do(h, action.CopyAuthority{TLSFile: f.tlsFile(r, h, pair.CA), From: from}, text.Of("Copy the CA's certificate, on which the members agree, from %s.", "从 %s 复制各成员一致信任的 CA 证书。", from.Host))
	return text.Text{}
}

// clockIsWrong reports whether the host would make, or judge, a certificate by the wrong time.
func (f *fixer) clockIsWrong(h *facts.Host) bool {
	return slices.ContainsFunc(f.report.Findings, func(finding diagnose.Finding) bool {
		return finding.ID == cause.TimeSkew.ID && finding.Severity == diagnose.Error && slices.Contains(finding.Hosts, h.Name)
	})
}

// signer returns a host that can sign with the CA: the holder itself, if it can.
func (f *fixer) signer(holder *facts.Host, ca *snapshot.Certificate) (action.Authority, text.Text) {
	why := text.Of("No host has the key of etcd's CA beside its certificate, unencrypted, so nothing can be signed; and doctor never makes a new CA. Put the key back on an etcd host, from a backup or from the installer's folder (KubeKey: kubekey/pki/etcd/ca-key.pem), and run doctor fix again.",
		"没有哪台主机在 etcd 的 CA 证书旁存有未加密的对应私钥，因此无法签发证书；doctor 也从不新建 CA。请从备份或安装工具的目录（KubeKey：kubekey/pki/etcd/ca-key.pem）把私钥放回某台 etcd 主机，再重新运行 doctor fix。")
	for _, h := range list.AppendNew([]*facts.Host{holder}, f.c.Hosts...) {
		for _, file := range h.EtcdTLSFiles() {
			switch own, key := h.Certificate(file.Path), h.KeyOf(file.Path); {
			case !file.IsCA || own == nil || own.KeyID != ca.KeyID || key == "" || !h.Privileged():
			case h.LacksOpenSSL():
				why = installOpenSSL(h)
			case f.clockIsWrong(h):
				why = setClockFirst(h)
			default:
				return action.Authority{Host: h.Name, Cert: file.Path, Key: key}, text.Text{}
			}
		}
	}
	return action.Authority{}, why
}

func installOpenSSL(h *facts.Host) text.Text {
	return text.Of("%s has no openssl, and its private key must not leave it. Install the openssl package there, then run doctor fix again.",
		"%s 上没有 openssl，而它的私钥不能离开本机。请在那里安装 openssl 软件包，再重新运行 doctor fix。", h.Name)
}

func setClockFirst(h *facts.Host) text.Text {
	return text.Of("No certificate is issued while the clock of %s is wrong. Set it right, then run doctor fix again.", "%s 的时钟不准，此时不会签发证书。请先校准，再重新运行 doctor fix。", h.Name)
}
