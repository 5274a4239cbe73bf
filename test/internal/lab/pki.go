package lab

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"sync/atomic"
	"time"
)

// CA signs certificates.
type CA struct {
	cert *x509.Certificate
	key  *rsa.PrivateKey
}

// Cert says how a certificate differs from the one that the installer makes.
type Cert struct {
	// Kind is "member" (the default), "admin" or "node".
	Kind string
	CA   *CA
	// SANs are names and addresses; they replace the installer's list.
	SANs                []string
	NotBefore, NotAfter time.Time
	// Usages replace server and client authentication.
	Usages []x509.ExtKeyUsage
}

var authorities atomic.Int32

// NewCA returns a CA with the same subject as every other, and a key of its own. Only the dates of options count.
func NewCA(options ...Cert) *CA {
	key := rsaKey(fmt.Sprintf("ca-%d", authorities.Add(1)))
	template := optional(options).template("etcd-ca")
	template.IsCA = true
	template.KeyUsage |= x509.KeyUsageCertSign
	der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return &CA{cert: must(x509.ParseCertificate(der)), key: key}
}

func (c Cert) template(commonName string) *x509.Certificate {
	notBefore := time.Now().Add(-time.Minute)
	if !c.NotAfter.IsZero() && c.NotAfter.Before(time.Now()) {
		notBefore = c.NotAfter.AddDate(-1, 0, 0)
	}
	return &x509.Certificate{
		Subject:               pkix.Name{CommonName: commonName},
		NotBefore:             cmp.Or(c.NotBefore, notBefore),
		NotAfter:              cmp.Or(c.NotAfter, time.Now().AddDate(10, 0, 0)),
		KeyUsage:              x509.KeyUsageDigitalSignature | x509.KeyUsageKeyEncipherment,
		BasicConstraintsValid: true,
	}
}

// issue returns the certificate and the key of a host, under the names that both installers use.
func (c Cert) issue(host string) []file {
	name := c.Kind + "-" + host
	template := c.template("etcd-" + name)
	template.ExtKeyUsage = c.Usages
	if c.Usages == nil {
		template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
	}
	for _, san := range c.SANs {
		if ip := net.ParseIP(san); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, san)
		}
	}
	key := rsaKey(name)
	der := must(x509.CreateCertificate(rand.Reader, template, c.CA.cert, key.Public(), c.CA.key))
	return keyPair(name, der, key)
}

func keyPair(name string, cert []byte, key *rsa.PrivateKey) []file {
	return []file{
		{CertDir + "/" + name + ".pem", encodePEM("CERTIFICATE", cert), 0o644},
		{CertDir + "/" + name + "-key.pem", encodePEM("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key)), 0o600},
	}
}

func encodePEM(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}
