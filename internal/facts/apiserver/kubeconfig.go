package apiserver

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// Probes of kubeconfigs, and of the files from which a node joins.
const (
	KindKubeconfigs         snapshot.Kind = "kubeconfigs"
	KindEmbeddedCertificate snapshot.Kind = "embedded_certificate"
)

// BootstrapKubeconfig is there while a join is under way, and after one that failed.
const BootstrapKubeconfig = "/etc/kubernetes/bootstrap-kubelet.conf"

// ComponentKubeconfigs are those of the control plane that hold a client certificate.
var ComponentKubeconfigs = []string{facts.AdminKubeconfig, "/etc/kubernetes/controller-manager.conf", "/etc/kubernetes/scheduler.conf"}

// KubeconfigFiles are read on every node, along with the users' copies and the join settings of sealos.
var KubeconfigFiles = append([]string{
	facts.KubeletKubeconfig, BootstrapKubeconfig, facts.KubeadmConfigFile, "/etc/kubernetes/kubeadm-client.conf", "/etc/kubernetes/kubeadm-controlplane.yaml",
}, ComponentKubeconfigs...)

// ClientConfig is what may be told of a kubeconfig or of kubeadm's join settings. The zero value is a file that is not there.
type ClientConfig struct {
	File    string
	Servers []facts.URL
	// Joins is set for kubeadm's join settings.
	Joins bool
	// CA and Client name certificates as Host.Certificate takes them, or are empty.
	CA, Client string
	// TokenID is the public half of a bootstrap token.
	TokenID string
}

// EmbedsClient reports whether the client certificate is in the file itself.
func (k ClientConfig) EmbedsClient() bool { return strings.HasPrefix(k.Client, k.File+"#") }

// IsUsersCopy reports whether kubectl reads the file by default.
func (k ClientConfig) IsUsersCopy() bool { return strings.HasSuffix(k.File, "/.kube/config") }

// Kubeconfigs returns those that the host has.
func Kubeconfigs(h *facts.Host) []ClientConfig {
	var all []ClientConfig
	for line := range text.Lines(h.Output(KindKubeconfigs, "")) {
		key, value, _ := strings.Cut(line, " ")
		if key == "file" {
			all = append(all, ClientConfig{File: value})
		}
		if len(all) == 0 {
			continue
		}
		switch k := &all[len(all)-1]; {
		case key == "server":
			k.Servers = append(k.Servers, parseServer(value)...)
		case key == "apiServerEndpoint":
			k.Servers, k.Joins = parseServer("https://"+value), true
		case key == "client-certificate" && strings.HasPrefix(value, "/"):
			k.Client = value
		case line == "embeds client-certificate-data":
			k.Client = k.File + "#" + value
		case line == "embeds certificate-authority-data":
			k.CA = k.File + "#" + value
		case key == "bootstrap-id":
			k.TokenID = value
		}
	}
	return all
}

func parseServer(server string) []facts.URL {
	parsed, err := url.Parse(server)
	if err != nil || parsed.Hostname() == "" {
		return nil
	}
	port, err := strconv.Atoi(parsed.Port())
	if err != nil {
		port = 443
	}
	return []facts.URL{{TLS: parsed.Scheme == "https", Host: parsed.Hostname(), Port: port}}
}

// Kubeconfig returns one of the Kubeconfigs.
func Kubeconfig(h *facts.Host, file string) ClientConfig {
	all := Kubeconfigs(h)
	if i := slices.IndexFunc(all, func(k ClientConfig) bool { return k.File == file }); i >= 0 {
		return all[i]
	}
	return ClientConfig{}
}

// File is a certificate or key that the API server opens when it starts.
type File struct {
	Flag, Path    string
	IsCertificate bool
}

var apiServerFileFlags = []File{
	{Flag: "client-ca-file", IsCertificate: true}, {Flag: "requestheader-client-ca-file", IsCertificate: true},
	{Flag: "tls-cert-file", IsCertificate: true}, {Flag: "tls-private-key-file"},
	{Flag: "kubelet-client-certificate", IsCertificate: true}, {Flag: "kubelet-client-key"},
	{Flag: "proxy-client-cert-file", IsCertificate: true}, {Flag: "proxy-client-key-file"},
	{Flag: "service-account-key-file"}, {Flag: "service-account-signing-key-file"},
}

// Files returns them as paths on the host, less those for etcd and those that no volume covers.
func Files(h *facts.Host) []File { return facts.Cached(h, readFiles) }

func readFiles(h *facts.Host) []File {
	pod := h.Pod(facts.APIServerManifest)
	if pod == nil || !h.Has(inventory.RoleControlPlane) {
		return nil
	}
	var files []File
	for _, file := range apiServerFileFlags {
		var mounted bool
		if file.Path, mounted = pod.Volumes.OnHost(pod.Flags.Value(file.Flag)); mounted {
			files = append(files, file)
		}
	}
	return files
}

// ServingPair returns what the API server serves with, and the CA of its clients, which kubeadm signs with too.
func ServingPair(h *facts.Host) facts.KeyPair {
	return facts.KeyPair{CA: fileOf(h, "client-ca-file"), Cert: fileOf(h, "tls-cert-file"), Key: fileOf(h, "tls-private-key-file")}
}

// ClientPair returns what the API server shows to kubelets.
func ClientPair(h *facts.Host) facts.KeyPair {
	return facts.KeyPair{Cert: fileOf(h, "kubelet-client-certificate"), Key: fileOf(h, "kubelet-client-key")}
}

func fileOf(h *facts.Host, flag string) string {
	if i := slices.IndexFunc(Files(h), func(file File) bool { return file.Flag == flag }); i >= 0 {
		return Files(h)[i].Path
	}
	return ""
}
