package probes

import (
	"slices"
	"strings"
	"testing"
)

// The crash is constructed, after the shape of etcd 3.6's on a database that is cut short.
func TestLastWordsAreReadPastTheStacks(t *testing.T) {
	const exit = "2026-01-05T10:01:40+0000 node3 systemd[1]: etcd.service: Main process exited (code 2)"
	for command, prefix := range map[string]string{
		"probe_journal etcd.service 20": "2026-01-05T10:01:40+0000 node3 etcd[123]: ",
		"probe_pod_log etcd 20":         "2026-01-05T10:01:40.1Z stderr F ",
	} {
		said := func(lines ...string) []string {
			for i := range lines {
				lines[i] = prefix + lines[i]
			}
			return lines
		}
		words := said("unexpected fault address 0x7f", "goroutine 122 gp=0x19 m=3 [running]:", "go.etcd.io/bbolt.(*Tx).page(0x19)", "\t/src/tx.go:638 +0x7a")
		idle := slices.Repeat(said("goroutine 1 gp=0x19 m=nil [select]:", "sync.(*Once).Do(...)", "\t/src/once.go:69", "runtime.goexit({})",
			"\t/src/asm_amd64.s:1771 +0x1 fp=0x19 sp=0x19 pc=0x49", "created by main.run in goroutine 1", "\t/src/main.go:75 +0x1a5", ""), 200)
		// The lines after a dump are kept, also those that end as a frame does.
		later := said("still alive", "retrying (2)")
		notice := []string{exit}
		if strings.HasPrefix(command, "probe_pod_log") {
			notice = nil
		}
		log := strings.Join(slices.Concat(words, idle, notice, idle, later), "\n") + "\n"
		got, err := amongStandIns(t, map[string]string{
			"var/log/pods/kube-system_etcd-node3_1/etcd/0.log": log,
			"bin/journalctl": "#!/bin/sh\nwhile [ $1 != -n ]; do shift; done\ntail -n $2 <<'END'\n" + log + "END\n",
		}, command)
		got = strings.TrimPrefix(got, "==> /var/log/pods/kube-system_etcd-node3_1/etcd/0.log\n")
		if want := strings.Join(slices.Concat(words, notice, later), "\n"); err != nil || got != want {
			t.Errorf("%s (%v):\n%s", command, err, got)
		}
	}
}
