package action

import (
	"fmt"
	"net/netip"
	"path"
	"strconv"
	"strings"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// Every openssl command here means the same from 1.0.2 to 3.

// Authority is a CA on a host.
type Authority struct {
	Host string `json:"host"`
	Cert string `json:"cert"`
	Key  string `json:"key,omitempty"`
}

// sameKey compares public halves, so nothing secret is printed. The arguments are shell words.
func sameKey(cert, key string) string {
	return shell.Script("public=$(openssl x509 -in "+cert+" -noout -pubkey)", `[ "$(openssl pkey -in `+key+` -passin pass: -pubout)" = "$public" ]`)
}

// chainsTo reads the verdict, since an old openssl exits 0 for some faults.
func chainsTo(ca, cert string) string {
	return shell.Format("openssl verify -CAfile %s ", ca) + cert + ` 2>&1 | awk '{ print } /^error/ { bad = 1 } /: OK$/ { good = 1 } END { exit bad || !good }'`
}

func (ca Authority) canSign() []Check {
	return Checks(ca.Host, sameKey(shell.Quote(ca.Cert), shell.Quote(ca.Key)), text.Of("openssl shows that %s is the key of %s", "openssl 确认 %s 是 %s 的私钥", ca.Key, ca.Cert))
}

// CopyAuthority gives a host the CA certificate that it lacks.
type CopyAuthority struct {
	TLSFile
	From Authority `json:"from"`
}

var _ = named[CopyAuthority]("copy-ca-certificate")

func (a CopyAuthority) Spec(host string) Spec {
	there := shell.Format("grep -q 'BEGIN CERTIFICATE' %s", a.Path)
	return Spec{
		Risk: Medium, Command: a.replace("644", `printf '%s\n' "$input" | grep -q 'END CERTIFICATE'`, `printf '%s\n' "$input" >"$new"`), Undo: []Action{RestoreTLSFile{a.TLSFile}},
		Input: &Check{Host: a.From.Host, That: text.Of("the CA's certificate, and nothing else in its file", "CA 的证书，不含该文件中的其他内容"),
			Command: shell.Format(`awk '/-----BEGIN/ { keep = /BEGIN CERTIFICATE-----/ } keep { print } /-----END/ { keep = 0 }' <%s`, a.From.Cert)},
		Guards: Checks(host, shell.Format("[ -e %s ] || [ -e %s.absent ] || ! ", a.Path+a.Suffix, a.Memo)+there, text.Of("%s still holds no certificate", "%s 中仍然没有证书", a.Path)),
		Verify: Checks(host, there, text.Of("%s holds a certificate", "%s 中已有证书", a.Path)),
	}
}

// MakeKey makes a private key where there is none, on the host that uses it.
type MakeKey struct {
	TLSFile
	// CA must be able to sign, or the new key would only hide that the pair is broken.
	CA Authority `json:"ca"`
}

var _ = named[MakeKey]("make-key")

func (a MakeKey) Spec(host string) Spec {
	return Spec{
		Risk: Medium, Guards: a.CA.canSign(), Undo: []Action{RestoreTLSFile{a.TLSFile}},
		Command: shell.Script(shell.Format("if [ ! -s %s ]; then", a.Path), a.replace("600", `openssl genrsa -out "$new" 2048`), "fi"),
		Verify:  Checks(host, shell.Format("openssl pkey -in %s -passin pass: -noout", a.Path), text.Of("%s is a key", "%s 是有效的私钥", a.Path)),
	}
}

// SignCertificate signs a request from the holder of the key, and leaves the certificate in the record.
type SignCertificate struct {
	CA     Authority `json:"ca"`
	Holder string    `json:"holder"`
	Key    string    `json:"key"`
	// Old is the certificate whose subject is kept. If there is none, the subject is CommonName.
	Old        string   `json:"old,omitempty"`
	CommonName string   `json:"commonName,omitempty"`
	Names      []string `json:"names"`
	Usages     []string `json:"usages"`
	Days       int      `json:"days"`
	Out        string   `json:"out"`
}

var _ = named[SignCertificate]("sign-certificate")

func (a SignCertificate) request() string {
	if a.Old == "" {
		return shell.Format("openssl req -new -sha256 -key %s -passin pass: -subj %s", a.Key, "/CN="+a.CommonName)
	}
	// Signing the old certificate with the key first puts that key in it, in case it is another.
	return shell.Format("openssl x509 -in %s -signkey %[2]s -passin pass: -sha256 | openssl x509 -x509toreq -signkey %[2]s -passin pass: -sha256", a.Old, a.Key)
}

// settings are for `openssl ca`, which unlike `openssl x509` can start a certificate in the past.
func (a SignCertificate) settings() []string {
	settings := []string{
		"[ca]", "default_ca=own", "[own]", "database=index", "serial=serial", "new_certs_dir=.", "default_md=sha256", "policy=any", "x509_extensions=leaf",
		"[any]", "commonName=optional",
		"[leaf]", "basicConstraints=critical,CA:FALSE", "keyUsage=critical,digitalSignature,keyEncipherment",
	}
	if len(a.Usages) > 0 {
		settings = append(settings, "extendedKeyUsage="+strings.Join(a.Usages, ","))
	}
	var names []string
	for _, name := range a.Names {
		kind := "DNS:"
		if _, err := netip.ParseAddr(name); err == nil {
			kind = "IP:"
		}
		names = append(names, kind+name)
	}
	if len(names) > 0 {
		settings = append(settings, "subjectAltName="+strings.Join(names, ","))
	}
	return settings
}

func (a SignCertificate) Spec(host string) Spec {
	s := Spec{
		Risk: Low, OnBehalf: true, Guards: a.CA.canSign(),
		Input: &Check{Host: a.Holder, Command: a.request(), That: text.Of("a request, which holds only the public key", "证书请求，其中只含公钥")},
		Command: shell.Script(
			shell.Format("mkdir -p %[1]s; cd %[1]s", path.Dir(a.Out)),
			": >index; openssl rand -hex 15 | sed 's/^/01/' >serial",
			`printf '%s\n' "$input" | sed -n '/-----BEGIN/,/-----END/p' >request.pem`,
			`printf '%s\n' `+shell.Join(a.settings()...)+" >openssl.cnf",
			shell.Format(`openssl ca -batch -notext -preserveDN -config openssl.cnf -cert %s -keyfile %s -passin pass: -startdate "$(date -u -d '1 hour ago' +%%y%%m%%d%%H%%M%%SZ)" -days %s -in request.pem -out %s`,
				a.CA.Cert, a.CA.Key, strconv.Itoa(a.Days), a.Out)),
		Verify: Checks(host, chainsTo(a.CA.Cert, shell.Quote(a.Out)), text.Of("the CA has signed %s", "%s 已由 CA 签发", a.Out)),
	}
	if a.Old != "" {
		s.Guards = append(s.Guards, Checks(a.Holder,
			shell.Format("! { grep 'PRIVATE KEY' %[1]s || openssl x509 -in %[1]s -noout -text | grep -A 1 'Subject Alternative Name' | grep -E 'URI:|email:|othername:'; } >/dev/null", a.Old),
			text.Of("%s holds nothing that a new certificate would lose: no key, and no names but hosts and addresses", "%s 中没有新证书会丢失的内容：不含私钥，名称也只有主机名和地址", a.Old))...)
	}
	return s
}

// InstallCertificate checks a signed certificate against the host's own CA and key before it replaces anything.
type InstallCertificate struct {
	TLSFile
	Signer string `json:"signer"`
	Signed string `json:"signed"`
	CA     string `json:"ca"`
	Key    string `json:"key"`
	// Names are those by which the host is dialled.
	Names []string `json:"names,omitempty"`
}

var _ = named[InstallCertificate]("install-certificate")

func (a InstallCertificate) sound(cert string) string {
	tests := []string{chainsTo(a.CA, cert), sameKey(cert, shell.Quote(a.Key))}
	for _, name := range a.Names {
		option := "-checkhost"
		if _, err := netip.ParseAddr(name); err == nil {
			option = "-checkip"
		}
		tests = append(tests, fmt.Sprintf("openssl x509 -in %s -noout %s %s | grep 'does match'", cert, option, shell.Quote(name)))
	}
	return shell.Script(tests...)
}

func (a InstallCertificate) Spec(host string) Spec {
	return Spec{
		Risk: Medium, Command: a.replace("644", `printf '%s\n' "$input" >"$new"`, a.sound(`"$new"`)), Undo: []Action{RestoreTLSFile{a.TLSFile}},
		Input:  &Check{Host: a.Signer, Command: shell.Format("cat %s", a.Signed), That: text.Of("the new certificate", "新证书")},
		Verify: Checks(host, a.sound(shell.Quote(a.Path)), text.Of("%s fits the CA, the key and the host's addresses", "%s 与 CA、私钥和主机地址都匹配", a.Path)),
	}
}
