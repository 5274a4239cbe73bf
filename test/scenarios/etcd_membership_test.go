//go:build lab

package scenarios

import (
	"testing"

	"doctor/test/internal/lab"
)

// Failure C, in its first form: node2 still has the cluster of one from an earlier attempt.
func TestSecondHostKeptItsSettings(t *testing.T) {
	l, etcd := prepared(t, 2, lab.Etcd{Version: "3.3"})
	etcd.SetEnv(l.Node(1), "ETCD_INITIAL_CLUSTER", etcd.InitialCluster(l.Node(1)))
	etcd.Start()
	etcd.WaitHealthy(l.Node(1))
	etcd.WaitListening()
	expect(t, l, "etcd.split-membership@node1,node2")
}

// Failure C, in its second form: KubeKey 1.0 leaves firewalld running.
func TestFirewalldLeftRunning(t *testing.T) {
	l, etcd := prepared(t, 2, lab.Etcd{Version: "3.3"})
	l.All().Each(func(h *lab.Host) { h.Firewalld() })
	etcd.Start()
	etcd.WaitListening()
	expect(t, l, "net.firewall-etcd@node1,node2", "> etcd.quorum-lost")
}

func TestOneOfThreeFoundedItsOwnCluster(t *testing.T) {
	l, etcd := prepared(t, 3)
	etcd.SetEnv(l.Node(3), "ETCD_INITIAL_CLUSTER", etcd.InitialCluster(l.Node(3)))
	etcd.Start()
	etcd.WaitHealthy()
	expect(t, l, "etcd.split-membership@node3")
}

func TestJoinsAClusterThatDoesNotListIt(t *testing.T) {
	l, etcd := prepared(t, 3)
	l.Nodes(1, 2).Each(func(h *lab.Host) { etcd.SetEnv(h, "ETCD_INITIAL_CLUSTER", etcd.InitialCluster(l.Nodes(1, 2)...)) })
	etcd.Start(l.Nodes(1, 2)...)
	etcd.WaitHealthy(l.Nodes(1, 2)...)
	etcd.MarkExisting()
	etcd.Start(l.Node(3))
	waitExit(l.Node(3), "member count is unequal")
	expect(t, l, "etcd.split-membership@node3").shows("member count is unequal")
}

func TestForcedNewCluster(t *testing.T) {
	l, etcd := installed(t, 3)
	etcd.SetEnv(l.Node(3), "ETCD_FORCE_NEW_CLUSTER", "true")
	etcd.Stop(l.Node(3))
	etcd.Start(l.Node(3))
	etcd.WaitHealthy(l.Node(3))
	l.Nodes(1, 2).WaitLog("etcd", "permanently removed")
	expect(t, l, "etcd.split-membership@node3", "> etcd.member-removed")
}

func TestDataFromAnotherCluster(t *testing.T) {
	l, etcd := prepared(t, 3)
	etcd.SetEnv(l.Node(2), "ETCD_INITIAL_CLUSTER_TOKEN", "an-earlier-install")
	etcd.Start(l.Node(2))
	l.Node(2).WaitFor("a WAL", "ls /var/lib/etcd/member/wal/*.wal")
	etcd.Stop(l.Node(2))
	etcd.SetEnv(l.Node(2), "ETCD_INITIAL_CLUSTER_TOKEN", "k8s_etcd")
	etcd.Start()
	etcd.WaitHealthy(l.Nodes(1, 3)...)
	expect(t, l, "etcd.cluster-id-mismatch@node2")

	etcd.Stop(l.Node(2)) // the WAL tells as much
	expect(t, l, "etcd.cluster-id-mismatch@node2")
}

func TestMemberRemoved(t *testing.T) {
	l, etcd := installed(t, 3)
	h := follower(l, etcd)
	whenAllowed(l, etcd, l.Node(1), "member", "remove", etcd.MemberID(h))
	h.WaitLog("etcd", "Scheduled restart")
	expect(t, l, "etcd.member-removed@node3")
}

func TestSecondMemberNeverStarted(t *testing.T) {
	l := boot(t, 2)
	etcd := l.InstallEtcd(lab.Etcd{Members: l.Nodes(1)})
	l.KubeKey()
	expect(t, l) // a host that is yet to be added

	etcd.Ctl(l.Node(1), "member", "add", "etcd-node2", "--peer-urls="+etcd.PeerURL(l.Node(2)))
	waitLeaderless(l, etcd, l.Node(1))
	expect(t, l, "etcd.member-unstarted@node2", "> etcd.quorum-lost")
}

func TestDeadMember(t *testing.T) {
	l, etcd := installed(t, 3)
	h := follower(l, etcd)
	etcd.Stop(h)
	h.Sh("systemctl -q disable etcd; rm -r /etc/systemd/system/etcd.service /etc/etcd.env /var/lib/etcd; systemctl daemon-reload")
	t.Run("rebuilt", func(t *testing.T) { expect(t, l, "etcd.dead-member@node3") })

	l.KubeKey(lab.Inventory{Hosts: l.Nodes(1, 2)})
	t.Run("dropped from the file", func(t *testing.T) { expect(t, l, "etcd.dead-member").shows("192.0.2.13 is no host in the file") })
}

func TestStalePeerURL(t *testing.T) {
	l, etcd := installed(t, 3)
	etcd.Ctl(l.Node(1), "member", "update", etcd.MemberID(l.Node(3)), "--peer-urls=https://192.0.2.99:2380")
	expect(t, l, "etcd.peer-url-stale@node3").shows("--peer-urls=https://192.0.2.13:2380")
}

func TestQuorumLostWithTheHosts(t *testing.T) {
	l, etcd := installed(t, 3)
	l.Nodes(2, 3).Sh("ip link set eth0 down")
	waitLeaderless(l, etcd, l.Node(1))
	expect(t, l, "ssh.unreachable@node2,node3", "> etcd.quorum-lost@node1")
}
