package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"doctor/inventory"
)

// KeyPair is the files with which one side speaks TLS, as paths on the host.
type KeyPair struct{ CA, Cert, Key string }

// For returns the pair, or none for a URL without TLS.
func (p KeyPair) For(url URL) KeyPair {
	if url.TLS {
		return p
	}
	return KeyPair{}
}

// Flags gives the files that are set to a program, under its own flag names.
func (p KeyPair) Flags(ca, cert, key string) []string {
	var flags []string
	for _, flag := range [][2]string{{ca, p.CA}, {cert, p.Cert}, {key, p.Key}} {
		if flag[1] != "" {
			flags = append(flags, flag[0]+"="+flag[1])
		}
	}
	return flags
}

// Use is what a key pair is for.
type Use string

// The uses of a key pair around etcd.
const (
	UseServer       Use = "server"
	UsePeer         Use = "peer"
	UseAdmin        Use = "admin" // the installer's health check
	UseControlPlane Use = "control-plane"
)

// TLSFile is a file that some setting names.
type TLSFile struct {
	Path        string
	Use         Use
	IsCA, IsKey bool
	NamedIn     string
	// Assumed is set when only the installer's habit says that there is such a file.
	Assumed bool
}

func (p KeyPair) files(use Use, source string) []TLSFile {
	return slices.DeleteFunc([]TLSFile{
		{Path: p.CA, Use: use, IsCA: true, NamedIn: source},
		{Path: p.Cert, Use: use, NamedIn: source},
		{Path: p.Key, Use: use, IsKey: true, NamedIn: source},
	}, func(file TLSFile) bool { return file.Path == "" })
}

func (m *Member) pair(prefix string) KeyPair {
	file := func(name string) string { return m.onHost(m.Settings.Value(prefix + name)) }
	return KeyPair{CA: cmp.Or(file("trusted-ca-file"), file("ca-file")), Cert: file("cert-file"), Key: file("key-file")}
}

// ServerPair returns what the member serves clients with.
func (m *Member) ServerPair() KeyPair { return m.pair("") }

// PeerPair returns what the member uses with the others.
func (m *Member) PeerPair() KeyPair { return m.pair("peer-") }

// AdminPair returns what the installer's health check uses, where the env file or KubeKey's layout tells.
func (m *Member) AdminPair() KeyPair {
	variable := func(v3, v2 string) string {
		return cmp.Or(m.Variables.Value("ETCDCTL_"+v3), m.Variables.Value("ETCDCTL_"+v2))
	}
	if m.namesAdminPair() {
		return KeyPair{CA: variable("CACERT", "CA_FILE"), Cert: variable("CERT", "CERT_FILE"), Key: variable("KEY", "KEY_FILE")}
	}
	server := m.ServerPair()
	if host, ok := strings.CutPrefix(path.Base(server.Cert), "member-"); ok {
		cert := path.Join(path.Dir(server.Cert), "admin-"+host)
		return KeyPair{CA: server.CA, Cert: cert, Key: strings.TrimSuffix(cert, ".pem") + "-key.pem"}
	}
	return KeyPair{}
}

func (m *Member) namesAdminPair() bool {
	return m.Variables.Value("ETCDCTL_CERT") != "" || m.Variables.Value("ETCDCTL_CERT_FILE") != ""
}

// ClientPair returns a pair that the member should accept from its own host. A
// peer certificate is always fit for clients, and is sound whenever the member is.
func (m *Member) ClientPair() KeyPair {
	server, peer := m.ServerPair(), m.PeerPair()
	if peer.Cert != "" && peer.CA == server.CA {
		return peer
	}
	if m.namesAdminPair() {
		return m.AdminPair()
	}
	return server
}

// OwnTLSFiles returns the files that the member itself opens.
func (m *Member) OwnTLSFiles() []TLSFile {
	return uniqueFiles(append(
		m.ServerPair().files(UseServer, m.Settings["cert-file"].Source),
		m.PeerPair().files(UsePeer, m.Settings["peer-cert-file"].Source)...))
}

// EtcdTLSFiles returns every file on the host that etcd or one of its clients needs.
func (h *Host) EtcdTLSFiles() []TLSFile {
	files := h.Etcd.OwnTLSFiles()
	if len(h.Etcd.SettingsFiles) > 0 {
		for _, file := range h.Etcd.AdminPair().files(UseAdmin, h.Etcd.SettingsFiles[0]) {
			if file.Assumed = !h.Etcd.namesAdminPair(); file.Assumed {
				file.NamedIn = string(h.Cluster.Installer)
			}
			files = append(files, file)
		}
	}
	if h.Has(inventory.RoleControlPlane) {
		client := h.EtcdClient()
		files = append(files, client.Pair.files(UseControlPlane, client.Source)...)
	}
	return uniqueFiles(files)
}

func uniqueFiles(files []TLSFile) []TLSFile {
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file TLSFile) bool {
		again := seen[file.Path]
		seen[file.Path] = true
		return again
	})
}

// CAKeyPaths returns where the installers keep the key of the member's authority.
func (m *Member) CAKeyPaths() []string {
	ca := cmp.Or(m.PeerPair().CA, m.ServerPair().CA)
	if ca == "" {
		return nil
	}
	return KeysBeside(ca)
}

// CommonAuthority returns the key of the CA that most members trust, and
// whether that is more than half of the members whose CA could be read.
func (c *Cluster) CommonAuthority() (keyID string, majority bool) {
	votes, voters := map[string]int{}, 0
	for _, m := range c.InstalledMembers() {
		if ca := m.Host.Certificate(cmp.Or(m.PeerPair().CA, m.ServerPair().CA)); ca != nil {
			voters++
			if votes[ca.KeyID]++; votes[ca.KeyID] > votes[keyID] {
				keyID = ca.KeyID
			}
		}
	}
	return keyID, votes[keyID] > voters/2
}

// CachedCertificate returns the file on the bastion that KubeKey will give the host as its member certificate, or "".
func (c *Cluster) CachedCertificate(h *Host) string {
	for file, certificates := range c.Bastion.Certificates {
		if path.Base(file) == "member-"+h.Name+".pem" && len(certificates) > 0 {
			return file
		}
	}
	return ""
}

// TLSPairs returns the key pairs that the host uses around etcd, by their use.
func (h *Host) TLSPairs() map[Use]KeyPair {
	return map[Use]KeyPair{UseServer: h.Etcd.ServerPair(), UsePeer: h.Etcd.PeerPair(), UseAdmin: h.Etcd.AdminPair(), UseControlPlane: h.EtcdClient().Pair}
}
