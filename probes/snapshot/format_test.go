package snapshot_test

import (
	"bytes"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/testkit/stored"
	"doctor/internal/testkit/verdict"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// openWhole reads a file of testdata, and requires that writing it again loses nothing.
func openWhole(t *testing.T, name string) *snapshot.Snapshot {
	t.Helper()
	original := stored.Read(t, "testdata/"+name)
	s, err := snapshot.Read(bytes.NewReader(original))
	if err != nil {
		t.Fatal(err)
	}
	var rewritten bytes.Buffer
	if err := s.Write(&rewritten); err != nil {
		t.Fatal(err)
	}
	if lost := stored.Lost(t, original, rewritten.Bytes()); lost != nil {
		t.Errorf("%d values are lost, such as %s", len(lost), lost[0])
	}
	return s
}

// These were recorded in the lab and, unlike the rules' fixtures, are never recorded anew:
// they stand for the files that users have saved.
func TestVersion1KeepsItsDiagnosis(t *testing.T) {
	for name, want := range map[string][]string{
		"control-plane": {"time.skew@node2", "net.load-balancer-down", "leftover.kubernetes-state@node1"},
		"large-packets": {"net.mtu@node3"},
		"no-sudo":       {"ssh.sudo-failed@node2"},
		"sick-hosts":    {"etcd.stopped@node1", "ssh.unreachable@node2,node3", "ssh.unreachable@node4"},
		"sealos":        {"leftover.installer-state@192.0.2.11"},
	} {
		t.Run(name, func(t *testing.T) {
			var found []verdict.Finding
			for _, f := range diagnose.Diagnose(openWhole(t, "version-1-"+name+".json.gz")).Findings {
				found = append(found, verdict.Finding{ID: f.ID, Severity: string(f.Severity), Hosts: f.Hosts, CausedBy: f.CausedBy})
			}
			if problems := verdict.Mismatches(found, want); problems != nil {
				t.Errorf("%q\nfound %v", problems, found)
			}
		})
	}
}

// No one run sets every field, so this file is constructed. It may be added to, and never changed.
func TestEveryFieldIsHeldAndDocumented(t *testing.T) {
	s := openWhole(t, "every-field.json")
	if unset := stored.Unset(s); unset != nil {
		t.Errorf("add to testdata/every-field.json: %q", unset)
	}
	if untagged := stored.Untagged(s); untagged != nil {
		t.Errorf("give a JSON tag to %q", untagged)
	}
	if missing := stored.Undocumented(s, manual(t)); missing != nil {
		t.Errorf("add to docs/formats.md: %q", missing)
	}
}

// A word that changed would survive a rewrite, and silently read as unknown.
func TestStoredWordsKeepTheirMeaning(t *testing.T) {
	page := manual(t)
	for word, constant := range map[string]string{
		"unreachable": string(snapshot.Unreachable), "jump-failed": string(snapshot.JumpFailed), "host-key-changed": string(snapshot.HostKeyChanged),
		"host-key-unknown": string(snapshot.HostKeyUnknown), "host-key-revoked": string(snapshot.HostKeyRevoked), "auth-failed": string(snapshot.AuthFailed),
		"password-held": string(snapshot.PasswordHeld), "sudo-refused": string(snapshot.SudoRefused), "no-shell": string(snapshot.ShellDidNotOpen),

		"ok": string(snapshot.OK), "failed": string(snapshot.Failed), "absent": string(snapshot.Absent), "denied": string(snapshot.Denied),
		"no-tool": string(snapshot.NoTool), "timed-out": string(snapshot.TimedOut), "lost": string(snapshot.Lost),

		"open": string(snapshot.Open), "refused": string(snapshot.Refused), "timeout": string(snapshot.NoAnswer),
		"no-route-to-host": string(snapshot.HostNotReached), "network-unreachable": string(snapshot.NoNetwork),
		"answered": string(snapshot.Answered), "hung": string(snapshot.Hung), "broken": string(snapshot.Broken),

		"kubekey1": string(inventory.KubeKey1), "kubekey3": string(inventory.KubeKey3), "kubekey4": string(inventory.KubeKey4),
		"kubespray": string(inventory.Kubespray), "kuboard-spray": string(inventory.KuboardSpray), "sealos": string(inventory.Sealos),
		"none": string(inventory.NoInstaller),

		"control-plane": string(inventory.RoleControlPlane), "etcd": string(inventory.RoleEtcd),
		"registry": string(inventory.RoleRegistry), "worker": string(inventory.RoleWorker),

		"systemd": string(inventory.EtcdSystemd), "docker": string(inventory.EtcdDocker),
		"static-pod": string(inventory.EtcdStaticPod), "external": string(inventory.EtcdExternal),
	} {
		if constant != word {
			t.Errorf("files hold %q, and this doctor looks for %q", word, constant)
		}
		if !strings.Contains(page, "`"+word+"`") {
			t.Errorf("add to docs/formats.md: %q", word)
		}
	}
}

// manual returns the part of the page that is about snapshots.
func manual(t *testing.T) string {
	t.Helper()
	page, _, _ := strings.Cut(string(stored.Read(t, "../../docs/formats.md")), "\n## Repair records")
	return page
}
