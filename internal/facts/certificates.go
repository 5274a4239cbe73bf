package facts

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// KindSigning is the probe of whether a host can sign with a CA.
const KindSigning snapshot.Kind = "signing"

// KeysBeside returns where the installers keep the key of a CA.
func KeysBeside(ca string) []string {
	stem := strings.TrimSuffix(ca, path.Ext(ca))
	return []string{stem + "-key.pem", stem + ".key"}
}

// LacksOpenSSL reports whether the host is known to have no openssl.
func (h *Host) LacksOpenSSL() bool {
	return slices.ContainsFunc(h.EtcdTLSFiles(), func(file TLSFile) bool {
		return strings.HasPrefix(h.Output(KindSigning, file.Path), "no openssl")
	})
}

// KeyOf returns the file with the CA's key, or "". Where openssl could not compare the two, it goes by the name.
func (h *Host) KeyOf(ca string) string {
	answer := h.Probe(KindSigning, ca)
	compared := answer.Status == snapshot.OK && !h.LacksOpenSSL()
	for _, key := range KeysBeside(ca) {
		if compared && slices.Contains(slices.Collect(text.Lines(answer.Output)), "key "+key) || !compared && h.Exists(key) {
			return key
		}
	}
	return ""
}

// Certificate returns the first certificate in a file, or nil.
func (h *Host) Certificate(name string) *snapshot.Certificate {
	if certificates := h.Found.Certificates[name]; len(certificates) > 0 {
		return &certificates[0]
	}
	return nil
}

// Trusts reports whether the authorities in the host's file have signed the certificate.
func (h *Host) Trusts(caFile string, leaf *snapshot.Certificate) Answer {
	authorities := h.Found.Certificates[caFile]
	if leaf == nil || len(authorities) == 0 {
		return Unknown
	}
	return AnswerOf(slices.ContainsFunc(authorities, func(ca snapshot.Certificate) bool {
		return slices.Contains(leaf.SignedBy, ca.KeyID) || ca.Fingerprint == leaf.Fingerprint
	}))
}

// Covers reports whether a TLS client that dials the host would accept the certificate's names.
func Covers(leaf *snapshot.Certificate, host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return slices.Contains(leaf.Addresses, address.Unmap().String())
	}
	_, domain, _ := strings.Cut(host, ".")
	return slices.ContainsFunc(leaf.DNSNames, func(name string) bool { return strings.EqualFold(name, host) || strings.EqualFold(name, "*."+domain) })
}
