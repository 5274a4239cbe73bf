package remediate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"doctor/internal/shell"
	"doctor/remediate/internal/action"
)

// writePair writes STEM.pem and STEM-key.pem, signed by the parent or else by itself.
func writePair(t *testing.T, stem string, template *x509.Certificate, parent *tls.Certificate) *tls.Certificate {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(err)
	if parent == nil {
		parent = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, parent.Leaf, key.Public(), parent.PrivateKey)
	must(err)
	secret, err := x509.MarshalECPrivateKey(key)
	must(err)
	must(os.WriteFile(stem+".pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o640))
	must(os.WriteFile(stem+"-key.pem", pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: secret}), 0o600))
	pair, err := tls.LoadX509KeyPair(stem+".pem", stem+"-key.pem")
	must(err)
	return &pair
}

// carryOut runs an action twice on this machine, as a resumed plan may, and returns the first failure.
func carryOut(a action.Action) (string, error) {
	s := a.Spec("here")
	var commands []string
	for _, guard := range s.Guards {
		commands = append(commands, guard.Command)
	}
	if s.Input != nil {
		s.Command = shell.Script("input=$(exec 2>&1; "+s.Input.Command+")", s.Command)
	}
	commands = append(commands, s.Command)
	for _, check := range s.Verify {
		commands = append(commands, check.Command)
	}
	for _, command := range slices.Repeat(commands, 2) {
		if output, err := exec.Command("sh", "-ec", "eval "+shell.Quote(command)).CombinedOutput(); err != nil {
			return command + "\n" + string(output), err
		}
	}
	return "", nil
}

// The commands run with whichever openssl is first in PATH, so that other releases can be tried.
func TestReissueWithOpenSSL(t *testing.T) {
	if _, err := exec.LookPath("openssl"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux and openssl; the lab covers the same steps")
	}
	dir := filepath.Join(t.TempDir(), "it's a dir")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	at := func(name string) string { return filepath.Join(dir, name) }
	do := func(a action.Action) {
		t.Helper()
		if output, err := carryOut(a); err != nil {
			t.Fatalf("%s: %v\n%s", action.NameOf(a), err, output)
		}
	}
	now := time.Now()
	root := &x509.Certificate{Subject: pkix.Name{CommonName: "etcd-ca"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign, NotBefore: now.AddDate(-2, 0, 0), NotAfter: now.AddDate(9, 0, 0)}
	ca := writePair(t, at("ca"), root, nil)
	writePair(t, at("other"), root, nil)
	old := writePair(t, at("leaf"), &x509.Certificate{Subject: pkix.Name{CommonName: "a/b, c", Organization: []string{"system:masters"}}, NotBefore: now.AddDate(-1, 0, 0), NotAfter: now.Add(-time.Hour)}, ca)

	file := func(name string) action.TLSFile {
		return action.TLSFile{Path: at(name), Suffix: ".old", Owner: strconv.Itoa(os.Getuid()), Memo: at("memo-" + name)}
	}
	names := []string{"node1", "192.0.2.11", "2001:db8::1"}
	sign := action.SignCertificate{CA: action.Authority{Cert: at("ca.pem"), Key: at("ca-key.pem")}, Key: at("leaf-key.pem"), Old: at("leaf.pem"), Names: names, Usages: []string{"clientAuth"}, Days: 365, Out: at("work/new.pem")}
	install := action.InstallCertificate{TLSFile: file("leaf.pem"), Signed: sign.Out, CA: sign.CA.Cert, Key: sign.Key, Names: names}
	load := func() *x509.Certificate {
		t.Helper()
		pair, err := tls.LoadX509KeyPair(at("leaf.pem"), at("leaf-key.pem"))
		if err != nil {
			t.Fatal(err)
		}
		return pair.Leaf
	}

	do(sign)
	wrongSigner, wrongCA, wrongKey, wrongName := sign, install, install, install
	wrongSigner.CA.Key, wrongCA.CA, wrongKey.Key, wrongName.Names = at("other-key.pem"), at("other.pem"), at("other-key.pem"), []string{"192.0.2.1"}
	for name, a := range map[string]action.Action{"CA key": wrongSigner, "CA": wrongCA, "key": wrongKey, "name": wrongName} {
		if _, err := carryOut(a); err == nil || !load().Equal(old.Leaf) {
			t.Fatalf("a wrong %s was not refused", name)
		}
	}

	do(install)
	roots := x509.NewCertPool()
	roots.AddCert(ca.Leaf)
	for _, name := range names {
		if _, err := load().Verify(x509.VerifyOptions{Roots: roots, DNSName: name, CurrentTime: now.Add(-30 * time.Minute), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}); err != nil {
			t.Error(err)
		}
	}
	if got := load(); got.Subject.String() != old.Leaf.Subject.String() || len(got.ExtKeyUsage) != 1 {
		t.Errorf("the subject is %s, with usages %v", got.Subject, got.ExtKeyUsage)
	}
	do(action.RestoreTLSFile{TLSFile: install.TLSFile})
	if !load().Equal(old.Leaf) {
		t.Error("the undo did not put the old certificate back")
	}

	for _, subjectFrom := range []string{sign.Old, ""} {
		if err := os.Remove(sign.Key); err != nil {
			t.Fatal(err)
		}
		sign.Old, sign.CommonName = subjectFrom, "etcd-leaf"
		do(action.MakeKey{TLSFile: file("leaf-key.pem"), CA: sign.CA})
		do(sign)
		do(install)
		if got := load().Subject.CommonName; (got == sign.CommonName) != (subjectFrom == "") {
			t.Errorf("with a new key and the subject of %q, the name is %q", subjectFrom, got)
		}
	}
}
