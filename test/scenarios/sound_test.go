//go:build lab

package scenarios

import (
	"compress/gzip"
	"io"
	"os"
	"strings"
	"testing"

	"doctor/test/internal/lab"
)

const nothingUnknown = `"unknown": []`

func TestSoundFreshHosts(t *testing.T) {
	l := boot(t, 3)
	expect(t, l).shows(nothingUnknown)

	// KubeKey will turn these off; Kubespray will not.
	l.Node(1).Firewalld()
	l.Node(2).Ufw()
	expect(t, l)
	l.Kubespray()
	expect(t, l, "net.firewall-etcd@node1,node2")
}

func TestSoundCluster(t *testing.T) {
	for name, c := range map[string]struct {
		etcd lab.Etcd
		want []string
	}{
		"3.3":                  {etcd: lab.Etcd{Version: "3.3"}},
		"3.3 in docker":        {etcd: lab.Etcd{Docker: true}},
		"3.4":                  {etcd: lab.Etcd{Version: "3.4"}},
		"3.5":                  {etcd: lab.Etcd{RealTiming: true}},
		"3.5 odd paths":        {etcd: lab.Etcd{DataDir: "/data/my etcd", ClientPort: 12379, PeerPort: 12380, User: "etcd"}},
		"3.6 kubespray":        {etcd: lab.Etcd{Version: "3.6", Layout: lab.Kubespray}},
		"3.6 under kubekey":    {etcd: lab.Etcd{Version: "3.6"}, want: []string{"~ etcd.v2-api-off"}},
		"kubespray, v2 is off": {etcd: lab.Etcd{Layout: lab.Kubespray, ExtraEnv: map[string]string{"ETCD_ENABLE_V2": ""}}},
	} {
		t.Run(name, func(t *testing.T) {
			l, _ := installed(t, 3, c.etcd)
			expect(t, l, c.want...).shows(nothingUnknown)
		})
	}
}

func TestSoundWherePathsDifferFromTheInventory(t *testing.T) {
	l, _ := installed(t, 3, lab.Etcd{DataDir: "/srv/etcd", ClientPort: 3379, PeerPort: 3380})
	l.KubeKey() // names the defaults
	expect(t, l).shows(nothingUnknown)
}

func TestSoundBehindOpenFirewalls(t *testing.T) {
	l := boot(t, 3)
	l.Node(1).Firewalld("2379-2380/tcp")
	l.Node(2).Ufw("2379:2380/tcp")
	l.Node(3).Sh("iptables -A INPUT -p tcp --dport 2380 -s 198.51.100.0/24 -j DROP")
	l.InstallEtcd()
	expect(t, l)
}

func TestSoundBesideAnotherEtcd(t *testing.T) {
	l, _ := installed(t, 1)
	// The Kuboard dashboard runs its own.
	l.Node(1).Sh("systemd-run -q -u kuboard /usr/local/bin/etcd --name kuboard --data-dir /var/lib/kuboard " +
		"--listen-client-urls http://0.0.0.0:2381 --advertise-client-urls http://127.0.0.1:2381 --listen-peer-urls http://0.0.0.0:2382")
	l.Node(1).WaitLog("kuboard", "ready to serve client requests")
	expect(t, l)
}

func TestSoundAfterEarlierFaults(t *testing.T) {
	l, etcd := prepared(t, 3)
	etcd.SetEnv(l.Node(1), "ETCD_INITIAL_CLUSTER_STATE", "existing")
	etcd.SetEnv(l.Node(2), "ETCD_NAME", "misspelt")
	etcd.ReplaceCA(l.Node(3))
	etcd.Start()
	waitExit(l.Node(1), "cannot fetch cluster info")
	waitExit(l.Node(2), "couldn't find local name")

	etcd.Stop()
	etcd.SetEnv(l.Node(1), "ETCD_INITIAL_CLUSTER_STATE", "new")
	etcd.SetEnv(l.Node(2), "ETCD_NAME", etcd.MemberName(l.Node(2)))
	etcd.ReplaceCA(l.Node(3), etcd.CA)
	etcd.Start()
	etcd.WaitHealthy()
	expect(t, l)
}

func TestSoundWithoutCurlOrForwarding(t *testing.T) {
	l, _ := installed(t, 3)
	l.Nodes(1, 2).Sh("rm /usr/bin/curl")
	l.Node(1).Sh("rm /usr/bin/openssl /usr/bin/ss")
	forbidForwarding(l.Nodes(2, 3))
	expect(t, l)
}

func forbidForwarding(hosts lab.Group) {
	hosts.Sh("echo AllowTcpForwarding no >/etc/ssh/sshd_config.d/hardened.conf; systemctl restart ssh")
}

func TestLookingChangesAndLeaksNothing(t *testing.T) {
	const login, planted = "Lo9in-pa55word", "pr0xy-Secret"
	l := boot(t, 3)
	for _, h := range l.All() {
		h.AddUser("ops", login, lab.SudoWithPassword)
	}
	etcd := l.InstallEtcd(lab.Etcd{User: "etcd", ExtraEnv: map[string]string{"FTP_PROXY": "http://me:" + planted + "@192.0.2.9:3128", "ETCDCTL_PASSWORD": planted}})
	// A key in the certificate's own file must stay on the host too.
	l.Node(1).Sh("cd " + lab.CertDir + "; cat member-node1-key.pem >>member-node1.pem")
	key := strings.Split(l.Node(1).ReadFile(lab.CertDir+"/member-node1-key.pem"), "\n")[2]
	etcd.Stop(l.Node(3))
	before := map[*lab.Host]lab.Files{}
	for _, h := range l.All() {
		before[h] = h.Files()
	}

	d := expect(t, l, "etcd.stopped@node3")

	seen := map[string]string{"the JSON report": d.Stdout + d.Stderr, "the text report": l.Doctor("-f", l.Inventory).Stdout, "the snapshot": gunzip(t, d.Snapshot)}
	for _, h := range l.All() {
		var written []string // a running etcd writes its own files
		if h != l.Node(3) {
			written = []string{etcd.DataDir}
		}
		if changed := h.ChangedFiles(before[h], written...); len(changed) > 0 {
			t.Errorf("changed on %s: %q", h.Name, changed)
		}
		h.WaitFor("the probes' processes to be gone", "! pgrep -x 'sh|sleep|awk|fold|etcdctl|curl|sudo'")
		seen[h.Name+"'s journal"] = h.Sh("journalctl -a --no-pager -o verbose")
	}
	for where, content := range seen {
		for _, secret := range []string{login, planted, key, "PRIVATE KEY"} {
			if strings.Contains(content, secret) {
				t.Errorf("%s holds %q", where, secret)
			}
		}
	}
	if !strings.Contains(seen["the snapshot"], "FTP_PROXY") || !strings.Contains(seen["node1's journal"], "COMMAND=") {
		t.Error("the search looked in the wrong places")
	}
}

func gunzip(t *testing.T, name string) string {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
