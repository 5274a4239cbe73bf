package plan

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/remediate/internal/action"
)

var tlsUses = []facts.Use{facts.UsePeer, facts.UseServer, facts.UseAdmin, facts.UseControlPlane}

var _ = handle(etcdFilePhase, func(f *fixer, r *Repair, intents []propose.RestartMember) text.Text {
	for _, intent := range intents {
		r.restarts = append(r.restarts, f.c.Host(intent.Host).Etcd)
	}
	return text.Text{}
})

var _ = handle(etcdFilePhase, func(f *fixer, r *Repair, intents []propose.ReplaceTLSFile) text.Text {
	for _, intent := range intents {
		h := f.c.Host(intent.Host)
		for _, use := range tlsUses {
			var why text.Text
			switch pair := h.TLSPairs()[use]; intent.Path {
			case pair.CA:
				why = f.supplyAuthority(r, h, use)
			case pair.Cert, pair.Key:
				why = f.reissue(r, h, use)
			default:
				continue
			}
			if !why.IsZero() {
				return why
			}
			if use == facts.UsePeer || use == facts.UseServer {
				r.restarts = list.AppendNew(r.restarts, h.Etcd)
			}
		}
	}
	return text.Text{}
})

// replaces reports whether the plan has a step for the file already. One certificate can have several faults.
func (f *fixer) replaces(r *Repair, h *facts.Host, name string) bool {
	is := func(host string, a action.Action) bool {
		file, ok := a.(interface{ Replaced() string })
		return ok && host == h.Name && file.Replaced() == name
	}
	return slices.ContainsFunc(r.Steps, func(s PlannedStep) bool { return is(s.Host, s.Action) }) ||
		slices.ContainsFunc(f.Steps, func(s Step) bool {
			a, err := s.Entry.Decode()
			return err == nil && is(s.Host, a)
		})
}

// reissue replaces the certificate of one of the host's pairs, and fixes all that is wrong with it at once.
func (f *fixer) reissue(r *Repair, h *facts.Host, use facts.Use) text.Text {
	pair := h.TLSPairs()[use]
	if f.replaces(r, h, pair.Cert) {
		return text.Text{}
	}
	ca, holders, _ := f.clusterAuthority(use)
	own := h.Certificate(pair.CA)
	switch {
	case pair.CA == "" || pair.Key == "" || pair.Cert == "" || pair.Key == pair.Cert || len(h.Found.Certificates[pair.Cert]) > 1:
		return msgOddCertificate.With(h.Name, cmp.Or(pair.Cert, pair.Key))
	case ca == nil:
		return noCommonAuthority
	case own != nil && own.KeyID != ca.KeyID:
		return f.otherAuthority(h, pair.CA, holders[0], use)
	case f.c.Taken.After(ca.NotAfter):
		return f.expiredAuthority(holders[0].Host, trustedBy(holders[0], use))
	case f.clockIsWrong(h):
		return setClockFirst(h)
	case h.LacksOpenSSL():
		return installOpenSSL(h)
	}
	signer, why := f.signer(h, ca)
	if why.IsZero() && own == nil {
		why = f.supplyAuthority(r, h, use)
	}
	if !why.IsZero() {
		return why
	}
	needed := f.dialledNames(h, pair.Cert)
	sign := describeCertificate(h, pair, needed)
	if i := slices.IndexFunc(append(sign.Names, cmp.Or(sign.CommonName, "-")), func(name string) bool { return !plainHost.MatchString(name) }); i >= 0 {
		return msgOddName.With(pair.Cert, h.Name)
	}

	if key := h.Path(pair.Key); (key.Exists == facts.No || key.Owner != "" && key.Size == 0) && !f.replaces(r, h, pair.Key) {
		r.Do(h, action.MakeKey{TLSFile: f.tlsFile(r, h, pair.Key), CA: signer}, msgMakeKey.With(pair.Key))
	}
	sign.CA, sign.Out = signer, path.Join(f.memo(r), "certificate.pem")
	r.Do(f.c.Host(signer.Host), sign, msgSignCertificate.With(path.Base(pair.Cert), h.Name))
	r.Do(h, action.InstallCertificate{TLSFile: f.tlsFile(r, h, pair.Cert), Signer: signer.Host, Signed: sign.Out, CA: pair.CA, Key: pair.Key, Names: needed},
		msgInstallCertificate.With(pair.Cert, asideSuffix(f.Record.Number)))
	r.afterwards = append(r.afterwards, f.afterReissue(h, pair)...)
	return text.Text{}
}

// plainHost is a name that means nothing to openssl's configuration.
var plainHost = regexp.MustCompile(`^[A-Za-z0-9*._:-]+$`)

// dialledNames returns the names that the certificate must cover, because the member serves with it.
func (f *fixer) dialledNames(h *facts.Host, cert string) []string {
	var names []string
	if m := h.Etcd; m.Installed() {
		if m.ServerPair().Cert == cert {
			names = list.AppendNew(names, m.ClientURL().Host)
			for _, url := range m.LocalClientURLs() {
				names = list.AppendNew(names, url.Host)
			}
		}
		if m.PeerPair().Cert == cert {
			names = list.AppendNew(names, m.PeerURL().Host)
		}
	}
	for _, intent := range intentsOf[propose.ReplaceTLSFile](f.report.Findings...) {
		if intent.Host == h.Name && intent.Path == cert && intent.Lacks != "" {
			names = list.AppendNew(names, intent.Lacks)
		}
	}
	for i, name := range names {
		if address, err := netip.ParseAddr(name); err == nil {
			names[i] = address.Unmap().String()
		}
	}
	return names
}

// describeCertificate keeps what the old certificate says. Without one, it follows the installers.
func describeCertificate(h *facts.Host, pair facts.KeyPair, needed []string) action.SignCertificate {
	const year, decade = 365, 3650
	sign := action.SignCertificate{Holder: h.Name, Key: pair.Key}
	if old := h.Certificate(pair.Cert); old != nil {
		sign.Old, sign.Usages, sign.Names = pair.Cert, old.Usages, list.AppendNew(slices.Concat(old.DNSNames, old.Addresses), needed...)
		sign.Days = max(year, int(old.NotAfter.Sub(old.NotBefore).Hours()/24))
		return sign
	}
	sign.CommonName = "etcd-" + strings.TrimSuffix(path.Base(pair.Cert), path.Ext(pair.Cert))
	if allowed, _, _ := strings.Cut(h.Etcd.Settings.Value("peer-cert-allowed-cn"), ","); allowed != "" && pair.Cert == h.Etcd.PeerPair().Cert {
		sign.CommonName = allowed
	}
	const longestCommonName = 64
	sign.CommonName = sign.CommonName[:min(len(sign.CommonName), longestCommonName)]
	sign.Usages, sign.Days = []string{"serverAuth", "clientAuth"}, decade
	sign.Names = list.AppendNew(nil, slices.Concat([]string{"localhost", h.Name, "127.0.0.1", "::1", h.ClusterAddress(), h.InternalAddress}, needed)...)
	sign.Names = list.Where(sign.Names, func(name string) bool { return name != "" })
	return sign
}

func (f *fixer) afterReissue(h *facts.Host, pair facts.KeyPair) []text.Text {
	var notes []text.Text
	if f.c.Profile.Etcd.KeepsCertificates || f.c.CachedCertificate(h) != "" {
		notes = append(notes, msgCachedCertificates)
	}
	if h.Has(inventory.RoleControlPlane) && pair.Cert == h.EtcdClient().Pair.Cert && h.Process("kube-apiserver") != nil {
		notes = append(notes, msgAPIServerRereads.With(h.Name))
	}
	return notes
}

func (f *fixer) tlsFile(r *Repair, h *facts.Host, name string) action.TLSFile {
	owner := "root"
	if slices.ContainsFunc(h.Etcd.OwnTLSFiles(), func(file facts.TLSFile) bool { return file.Path == name }) {
		owner = cmp.Or(h.Etcd.User(), owner)
	}
	return action.TLSFile{Path: name, Suffix: asideSuffix(f.Record.Number), Owner: owner, Memo: f.memo(r)}
}

func (f *fixer) memo(r *Repair) string {
	return action.RecordPath(f.Record.Number, fmt.Sprintf("tls-%d", len(f.Steps)+len(r.Steps)+1))
}
