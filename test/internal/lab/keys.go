package lab

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/crypto/ssh"
)

// rsaKey returns the key of that name. Keys are kept with the image, since making them is slow.
func rsaKey(name string) *rsa.PrivateKey {
	dir := filepath.Join(cacheDir(), "keys")
	_ = os.MkdirAll(dir, 0o700) // a failure shows in the next line
	stored := must(lockFile(filepath.Join(dir, name), syscall.LOCK_EX))
	defer release(stored)
	if key, err := x509.ParsePKCS1PrivateKey(must(os.ReadFile(stored.Name()))); err == nil {
		return key
	}
	key := must(rsa.GenerateKey(rand.Reader, 2048))
	must(stored.Write(x509.MarshalPKCS1PrivateKey(key)))
	return key
}

func newHostKeys() map[string]crypto.Signer {
	return map[string]crypto.Signer{
		"ed25519": ed25519.NewKeyFromSeed([]byte((rand.Text() + rand.Text())[:ed25519.SeedSize])),
		"ecdsa":   must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)),
	}
}

func sshPrivateKey(key crypto.Signer) string {
	return string(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, ""))))
}

func sshPublicKey(key crypto.Signer) string {
	return string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.Public()))))
}

// must is for steps that no scenario can make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
