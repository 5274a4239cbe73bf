//go:build lab

package scenarios

import (
	"fmt"
	"regexp"
	"testing"

	"doctor/test/internal/lab"
)

// doctor reads a stopped member's files by itself. etcd's own word is the measure, on a log of
// two files that ends in values of zeros, which look like the unwritten rest of a file.
func TestMovesStoppedDataIsReadAsEtcdReadsIt(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"3.3", "3.6"} {
		t.Run(version, func(t *testing.T) {
			l, etcd := installed(t, 2, lab.Etcd{Version: version})
			h := l.Node(1)
			h.Sh("head -c 1400000 /dev/zero >/root/zeros")
			for n := range 50 {
				h.Sh(etcd.CtlCommand(h, "put", fmt.Sprint("/big/", n)) + " </root/zeros")
			}
			h.Sh("test $(ls /var/lib/etcd/member/wal/*.wal | wc -l) = 2")
			status := regexp.MustCompile(`(?s)"Revision" : (\d+).*"RaftIndex" : (\d+)`).FindStringSubmatch(etcd.Ctl(h, "endpoint", "status", "-w", "fields"))
			etcd.Kill()
			l.Node(2).Sh("rm -r /var/lib/etcd/member")

			mentions(t, offer(t, planOf(t, l, "fix"), "--keep-data node1"), fmt.Sprintf("revision %s, raft index %s,", status[1], status[2]))
			fix(t, l, "--keep-data", "node1")
			mentions(t, etcd.Ctl(l.Node(2), "get", "/big/", "--prefix", "--keys-only", "--limit=1", "-w", "fields"), `"Count" : 50`)
		})
	}
}
