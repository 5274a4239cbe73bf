package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"
)

// EtcdCluster is an installed etcd. Its Etcd has the defaults filled in.
// A method that takes a list of hosts acts on every member when given none.
type EtcdCluster struct {
	Etcd
	lab  *Lab
	pods bool
}

// MemberName returns the host's ETCD_NAME.
func (e *EtcdCluster) MemberName(h *Host) string {
	if e.pods {
		return h.Name
	}
	if e.numbersMembers() {
		return fmt.Sprintf("etcd%d", slices.Index(e.Members, h)+1)
	}
	return "etcd-" + h.Name
}

// ClientURL returns the URL that the host advertises to clients.
func (e *EtcdCluster) ClientURL(h *Host) string {
	return "https://" + net.JoinHostPort(h.internalAddress(), strconv.Itoa(e.ClientPort))
}

// PeerURL returns the URL that the host advertises to its peers.
func (e *EtcdCluster) PeerURL(h *Host) string {
	return "https://" + net.JoinHostPort(h.internalAddress(), strconv.Itoa(e.PeerPort))
}

// InitialCluster returns the ETCD_INITIAL_CLUSTER that lists these hosts.
func (e *EtcdCluster) InitialCluster(hosts ...*Host) string {
	return strings.Join(e.some(hosts).words(func(h *Host) string { return e.MemberName(h) + "=" + e.PeerURL(h) }), ",")
}

// SANs returns the names and addresses that the installer puts in every certificate, less those of the hosts given.
func (e *EtcdCluster) SANs(without ...*Host) []string {
	domain := endpointDomain
	if e.Layout == Kubespray {
		domain = "lb-apiserver.kubernetes.local"
	}
	sans := []string{"localhost", "etcd", "etcd.kube-system", "etcd.kube-system.svc", "etcd.kube-system.svc.cluster.local", domain, "127.0.0.1", "::1"}
	for _, h := range e.lab.hosts {
		listed := slices.Contains(e.Members, h) || e.Layout == KubeKey && slices.Contains(e.lab.intended().Hosts, h)
		if listed && !slices.Contains(without, h) {
			sans = append(sans, h.Name, h.internalAddress())
		}
	}
	return sans
}

func (e *EtcdCluster) some(hosts Group) Group { return hosts.or(e.Members) }

// Start starts the members together, and does not wait for them.
func (e *EtcdCluster) Start(hosts ...*Host) {
	e.some(hosts).Sh(e.either("systemctl start --no-block etcd", startPod))
}

// Stop stops the members, and waits until they have gone.
func (e *EtcdCluster) Stop(hosts ...*Host) {
	e.some(hosts).Sh(e.either("systemctl stop etcd", killPod))
}

// Kill is Stop with SIGKILL, which leaves the members no time to write what they have applied to their databases.
func (e *EtcdCluster) Kill(hosts ...*Host) {
	e.some(hosts).Sh(e.either("systemctl kill -s KILL etcd || true; systemctl stop etcd; systemctl reset-failed etcd || true", killPod))
}

// either returns what suits the way in which the members are run.
func (e *EtcdCluster) either(unit, pod string) string {
	if e.pods {
		return pod
	}
	return unit
}

// Restart stops the members and then starts them, so that no old connection between them is left.
func (e *EtcdCluster) Restart(hosts ...*Host) {
	e.Stop(hosts...)
	e.Start(hosts...)
}

// WaitHealthy waits until each of the members can reach a quorum.
func (e *EtcdCluster) WaitHealthy(hosts ...*Host) {
	e.some(hosts).Each(func(h *Host) {
		h.WaitFor("etcd to be healthy", e.either("systemctl is-active etcd\n", "")+e.CtlCommand(h, "--dial-timeout=1s", "--command-timeout=2s", "endpoint", "health"))
	})
}

// WaitListening waits until the members have opened their peer ports, which needs no quorum.
func (e *EtcdCluster) WaitListening(hosts ...*Host) {
	e.some(hosts).WaitFor("etcd to listen", fmt.Sprintf("ss -Hltnp 'sport = :%d' | grep -q etcd", e.PeerPort))
}

// MarkExisting sets the cluster state to existing without a restart, as an installer does once its check has passed.
func (e *EtcdCluster) MarkExisting(hosts ...*Host) {
	e.some(hosts).Each(func(h *Host) { e.SetEnv(h, "ETCD_INITIAL_CLUSTER_STATE", "existing") })
}

// SetEnv sets a variable in /etc/etcd.env, or removes it if the value is empty. It restarts nothing.
func (e *EtcdCluster) SetEnv(h *Host, name, value string) {
	e.lab.t.Helper()
	h.WriteFile(EnvFile, withSetting(h.ReadFile(EnvFile)+"\n", name, value), 0o644)
}

// SetOption is SetEnv by the name of the flag, which also works on a static pod. Stop the member first.
func (e *EtcdCluster) SetOption(h *Host, flag, value string) {
	e.lab.t.Helper()
	if e.pods {
		setPodFlag(h, flag, value)
		return
	}
	e.SetEnv(h, "ETCD_"+strings.ToUpper(strings.ReplaceAll(flag, "-", "_")), value)
}

// clientFiles returns the CA, certificate and key with which a client on the host is let in.
func (e *EtcdCluster) clientFiles(h *Host) (ca, cert, key string) {
	if e.pods {
		return podCertDir + "/ca.crt", podCertDir + "/healthcheck-client.crt", podCertDir + "/healthcheck-client.key"
	}
	admin := CertDir + "/admin-" + h.Name
	return CertDir + "/ca.pem", admin + ".pem", admin + "-key.pem"
}

// CtlCommand returns a v3 etcdctl command for the host's own member. It uses the image's
// program, so that it works whatever has become of the installed one.
// CtlCommand spells a run of etcdctl against the member of the host.
func (e *EtcdCluster) CtlCommand(h *Host, args ...string) string {
	ca, cert, key := e.clientFiles(h)
	argv := []string{"/opt/lab/etcd-" + e.Version + "/etcdctl", "--cacert=" + ca, "--cert=" + cert, "--key=" + key}
	if !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "--endpoints") }) {
		argv = append(argv, "--endpoints="+e.ClientURL(h))
	}
	command := quoteAll(append(argv, args...))
	if e.Version == "3.3" {
		return "ETCDCTL_API=3 " + command
	}
	return command
}

// Ctl runs a v3 etcdctl command, which must succeed, against the host's own member.
func (e *EtcdCluster) Ctl(h *Host, args ...string) string {
	e.lab.t.Helper()
	return h.Sh(e.CtlCommand(h, args...))
}

// TryCtl is Ctl for a command that may fail.
func (e *EtcdCluster) TryCtl(h *Host, args ...string) (string, error) {
	return h.Try(e.CtlCommand(h, args...))
}

// Put writes a key through the host's member.
func (e *EtcdCluster) Put(h *Host, key, value string) {
	e.lab.t.Helper()
	e.Ctl(h, "put", "--", key, value)
}

// Get reads a key through the host's member. A missing key is empty.
func (e *EtcdCluster) Get(h *Host, key string) string {
	e.lab.t.Helper()
	return strings.TrimRight(h.Sh(e.CtlCommand(h, "get", "--print-value-only", "--", key)+" 2>/dev/null"), "\n")
}

// MemberID returns the ID of the host's running member, in the form that `member remove` takes.
func (e *EtcdCluster) MemberID(h *Host) string {
	e.lab.t.Helper()
	var endpoints [1]struct {
		Status struct {
			Header struct {
				MemberID uint64 `json:"member_id"`
			}
		}
	}
	e.lab.check(json.Unmarshal([]byte(h.Sh(e.CtlCommand(h, "endpoint", "status", "-w", "json")+" 2>/dev/null")), &endpoints))
	return fmt.Sprintf("%x", endpoints[0].Status.Header.MemberID)
}

// Backup saves a snapshot where KubeKey's timer would, and returns its path on the host.
func (e *EtcdCluster) Backup(h *Host) string {
	e.lab.t.Helper()
	dir := "/var/backups/kube_etcd/etcd-" + time.Now().Format("2006-01-02-15-04-05")
	h.Sh("mkdir -p " + dir + "\n" + e.CtlCommand(h, "snapshot", "save", dir+"/snapshot.db"))
	return dir + "/snapshot.db"
}

// KubeKeyHealthCheck runs, once, the check that KubeKey 1 to 3 polls. etcd 3.6 cannot pass it.
func (e *EtcdCluster) KubeKeyHealthCheck(h *Host) (output string, ok bool) {
	output, _ = h.Try(fmt.Sprintf("export ETCDCTL_API=2 ETCDCTL_CA_FILE=%[1]s/ca.pem ETCDCTL_CERT_FILE=%[1]s/admin-%[2]s.pem ETCDCTL_KEY_FILE=%[1]s/admin-%[2]s-key.pem\n"+
		"/usr/local/bin/etcdctl --endpoints=%[3]s cluster-health", CertDir, h.Name, strings.Join(e.Members.words(e.ClientURL), ",")))
	return output, strings.Contains(output, "cluster is healthy")
}

// Reissue replaces one of the host's own certificates, on that host only.
// etcd uses it for new connections; Restart ends the old ones.
func (e *EtcdCluster) Reissue(h *Host, cert Cert) {
	e.lab.t.Helper()
	cert.Kind, cert.CA = cmp.Or(cert.Kind, "member"), cmp.Or(cert.CA, e.CA)
	if cert.SANs == nil {
		cert.SANs = e.SANs()
	}
	h.install(cert.issue(h.Name), e.chownCertificates())
}

// ReplaceCA gives the host a whole set of certificates from another CA, by default a new one,
// as another run of the installer would have. It restarts nothing.
func (e *EtcdCluster) ReplaceCA(h *Host, authority ...*CA) *CA {
	e.lab.t.Helper()
	ca := optional(authority)
	if ca == nil {
		ca = NewCA()
	}
	h.install(e.certificates(ca), e.chownCertificates())
	return ca
}

func (e *EtcdCluster) chownCertificates() string { return "chown -R " + quote(e.User) + " " + CertDir }
