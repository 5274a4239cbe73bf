package anonymize

import (
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/runlog"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// constructed returns the anonymous form of what a host of an invented cluster printed.
func constructed(output string) (*snapshot.Snapshot, string) {
	s := New().Snapshot(&snapshot.Snapshot{
		Cluster: inventory.Cluster{
			Name: "payroll", Source: "/home/zhangsan/tianhe/shanghai.yaml",
			Hosts: []inventory.Host{
				{Name: "zeus", Address: "203.0.113.7", InternalAddress: "10.20.30.41", User: "zhangsan"},
				{Name: "etcd", Address: "2001:db8:7:8::42", User: "ubuntu"},
				{Name: strings.Repeat("long", 20)},
			},
			Kubernetes: inventory.Kubernetes{Registry: "harbor.initech.cn:5000/billing"},
			Endpoint:   inventory.Endpoint{Domain: "api.k8s.initech.office"},
		},
		Hosts: []snapshot.Host{{Name: "zeus", Probes: map[string]snapshot.Probe{"file": {Output: output}}}},
	})
	return s, s.Hosts[0].Probes["file"].Output
}

func TestEverySpellingOfAnAddressAgrees(t *testing.T) {
	s, got := constructed("https://10.20.30.41:2379 %2F%2F10.20.30.41%3A1 ::ffff:10.20.30.41 x-10-20-30-41 41.30.20.10.in-addr.arpa 0x0a141e29 " +
		"291E140A:094B 0000000000000000FFFF0000291E140A:094B [2001:db8:7:8::42]:1 %5B2001%3Adb8%3A7%3A8%3A%3A42%5D B80D0120080007000000000042000000:094C")
	v4, v6 := netip.MustParseAddr(s.Cluster.Hosts[0].InternalAddress), netip.MustParseAddr(s.Cluster.Hosts[1].Address)
	var found []netip.Addr
	for i := 0; i < len(got); i++ {
		if at := spellingAt(got, i); startsWord(got, i) && at.length > 0 {
			found, i = append(found, at.address), i+at.length
		}
	}
	if len(found) != 11 || v4.String() == "10.20.30.41" || !v4.IsPrivate() || v6.String() == "2001:db8:7:8::42" {
		t.Fatalf("%s and %s in %s", v4, v6, got)
	}
	for i, address := range found {
		if i < 8 && address != v4 || i >= 8 && address != v6 {
			t.Errorf("spelling %d is %s in %s", i, address, got)
		}
	}
}

func TestAddressesKeepTheirRelations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ranges := append(prefixes("0.0.0.0/0", "10.0.0.0/22", "192.168.0.0/23", "10.233.0.0/18", "10.96.0.0/12", "2001:db8::/60"), pinned...)
	m := newAddresses()
	var all []netip.Addr
	for range 200 {
		prefix := ranges[random.IntN(len(ranges))]
		raw := prefix.Addr().AsSlice()
		for bit := prefix.Bits(); bit < 8*len(raw); bit++ {
			raw[bit/8] |= byte(random.IntN(2)) << (7 - bit%8)
		}
		address, _ := netip.AddrFromSlice(raw)
		all = append(all, address)
		m.see(address)
	}
	m.settle()
	for _, a := range all {
		alias := m.alias(a)
		for _, prefix := range append(prefixes("10.233.0.0/18", "10.96.0.0/12", "127.0.0.0/8"), pinned...) {
			if prefix.Contains(a) != prefix.Contains(alias) {
				t.Errorf("%s became %s, across the edge of %s", a, alias, prefix)
			}
		}
		for _, b := range all {
			bits := random.IntN(a.BitLen() + 1)
			if netip.PrefixFrom(a, bits).Contains(b) != netip.PrefixFrom(alias, bits).Contains(m.alias(b)) {
				t.Fatalf("%s and %s differ in their first %d bits only before or only after", a, b, bits)
			}
		}
	}
}

func TestWhatIdentifiesNobodyStays(t *testing.T) {
	for _, line := range []string{
		"127.0.0.1 0.0.0.0:22 [::]:22 ::1/128 169.254.25.10 255.255.255.0 0100007F:094B 00:00:00:00:00:00 ff:ff:ff:ff:ff:ff",
		"10.233.64.0/18 10.233.0.0/18 10.233.0.1 10.96.0.0/12 10.96.0.10 100.64.0.0/10 172.17.0.1/16 192.168.0.0/16 10.244.0.0/16",
		"https://lb.kubesphere.local:6443 apiserver.cluster.local sealos.hub:5000 registry.k8s.io/pause:3.9 kubernetes.default.svc go.etcd.io/etcd/v3",
		"registry.cn-beijing.aliyuncs.com/kubesphereio/pause io.containerd.grpc.v1.cri net.ipv4.ip_forward /etc/rc.local",
		"osrelease=5.15.167.4-microsoft-standard-WSL2 v3.5.13 07:00:00.068",
		"etcd[76]: /var/lib/etcd etcd.service User=etcd Ubuntu 22.04 k8s_etcd etcd-ca",
		"header 1a 15 08 83 96 81 c9 a4",
	} {
		if _, got := constructed(line); got != line {
			t.Errorf("%s\nbecame\n%s", line, got)
		}
	}
}

func TestNames(t *testing.T) {
	for line, want := range map[string]string{
		`{"msg":"a\nzeus","name":"etcd-zeus"} ZEUS zeusx`:       `{"msg":"a\nhost1","name":"etcd-host1"} HOST1 zeusx`,
		"etcd=https://etcd:2380 member-etcd-key.pem etcd-etcd":  "host2=https://host2:2380 member-host2-key.pem etcd-host2",
		"hostname=Old_Name\nold_name":                           "hostname=Host4_x\nhost4_x",
		"127.0.1.1 hera zeus.cluster.local\nhera":               "127.0.1.1 host4 host1.cluster.local\nhost4",
		"harbor.initech.cn:5000/billing/pause *.initech.cn":     "name3.name1.example:5000/dir1/pause *.name1.example",
		"NO_PROXY=.wayne.org,db.wayne.org /opt/wayne":           "NO_PROXY=.name5.example,name7.name5.example /opt/name6",
		"/home/ubuntu/.ssh ubuntu@zeus zhangsan /root/payroll":  "/home/user2/.ssh user2@host1 user1 /root/cluster1",
		"link/ether 8a:dc:cf:e2:39:07 lladdr 8A:DC:CF:E2:39:07": "link/ether 02:00:00:00:00:01 lladdr 02:00:00:00:00:01",
		"machine-id=a4b973550ce94036a5e3db917a1ce74d":           "machine-id=00000000000000000000000000000001",
		"-----BEGIN CERTIFICATE-----\nMII" + strings.Repeat("a", 61) + "\n" + strings.Repeat("b", 64) + "\nccc=\n-----END CERTIFICATE-----": "-----BEGIN CERTIFICATE-----\nCertificate00001\n-----END CERTIFICATE-----",
	} {
		if _, got := constructed(line); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
	s, _ := constructed("")
	if c := s.Cluster; c.Name != "cluster1" || c.Source != "/home/user1/dir2/dir3.yaml" || strings.Contains(c.Endpoint.Domain, "initech") || len(c.Hosts[2].Name) <= 63 {
		t.Errorf("%+v", c)
	}
}

func TestFolderNamedAfterAHost(t *testing.T) {
	a := New()
	a.LearnFile("/root/zeus/hosts.yaml")
	a.LearnCluster(&inventory.Cluster{Hosts: []inventory.Host{{Name: "zeus"}}})
	if got, want := a.Text("zeus https://zeus/ /root/zeus/hosts.yaml"), "host1 https://host1/ /root/host1/hosts.yaml"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHostsThatOnlyALogNames(t *testing.T) {
	report := New().Report(&diagnose.Report{Log: &runlog.Log{Quotes: []runlog.Quote{
		{Text: "fatal: [zeus -> master]: FAILED!"}, {Text: "[hera] success [0s]"}, {Text: "[preflight] hera is slow"},
	}}})
	for i, want := range []string{"fatal: [host1 -> host2]: FAILED!", "[host3] success [0s]", "[preflight] host3 is slow"} {
		if got := report.Log.Quotes[i].Text; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
