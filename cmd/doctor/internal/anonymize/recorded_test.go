package anonymize

import (
	"fmt"
	"net/netip"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"doctor/diagnose"
	"doctor/internal/redact"
	"doctor/internal/rewrite"
	"doctor/internal/testkit/stored"
	"doctor/probes/snapshot"
	"doctor/remediate"
)

func eachRecording(t *testing.T, test func(t *testing.T, s *snapshot.Snapshot)) {
	t.Helper()
	files, _ := filepath.Glob("../../../../diagnose/testdata/recorded/*.json.gz")
	if len(files) == 0 {
		t.Fatal("no recordings")
	}
	for _, name := range files {
		if !stored.Sampled(name, 5) {
			continue
		}
		t.Run(strings.TrimSuffix(filepath.Base(name), ".json.gz"), func(t *testing.T) {
			t.Parallel()
			test(t, stored.Snapshot(t, name))
		})
	}
}

// outcome is the diagnosis and the plan, with hosts known by their place in the inventory.
func outcome(t *testing.T, s *snapshot.Snapshot) string {
	t.Helper()
	report := diagnose.Diagnose(s)
	lines := Outline(report)
	plan, err := remediate.Fix(s, report, remediate.Choices{})
	if err != nil {
		t.Fatal(err)
	}
	var steps []string
	for _, step := range plan.Steps {
		steps = append(steps, fmt.Sprint(step.Action, " on ", slices.IndexFunc(report.Hosts, func(h diagnose.HostSummary) bool { return h.Name == step.Host })))
	}
	for _, refusal := range plan.Refused {
		steps = append(steps, "refused "+refusal.ID)
	}
	slices.Sort(steps)
	if masked := redact.All(plan); !reflect.DeepEqual(masked.Steps, plan.Steps) {
		t.Errorf("the steps that are shown are not those that would run:\n%v\n%v", masked.Steps, plan.Steps)
	}
	undo := remediate.Undo(s, remediate.Choices{})
	steps = append(steps, fmt.Sprintf("undo: %d steps, %d refused; unfinished: %t", len(undo.Steps), len(undo.Refused), !remediate.Unfinished(s).IsZero()))
	return strings.Join(append(lines, steps...), "\n")
}

// sameOutcome returns all the text of the anonymous snapshot, in lower case.
func sameOutcome(t *testing.T, s *snapshot.Snapshot) (*snapshot.Snapshot, string) {
	t.Helper()
	anonymous := New().Snapshot(redact.All(s))
	remediate.Reseal(s, anonymous)
	if got, want := outcome(t, anonymous), outcome(t, s); got != want {
		t.Errorf("anonymized:\n%s\noriginal:\n%s", got, want)
	}
	var all strings.Builder
	each(anonymous, func(_, text string) { all.WriteString(text + "\n") })
	return anonymous, lowerASCII(all.String())
}

func wantGone(t *testing.T, text, word string) {
	t.Helper()
	lower, word := lowerASCII(text), lowerASCII(word)
	for from := 0; word != ""; {
		i := strings.Index(lower[from:], word)
		if i < 0 {
			return
		}
		i, from = from+i, from+i+len(word)
		if (i == 0 || !isAlnum(lower[i-1])) && (from == len(lower) || !isAlnum(lower[from])) {
			t.Errorf("%q is left in %q", word, text[max(0, i-60):min(len(text), from+40)])
			return
		}
	}
}

var identifiers = regexp.MustCompile(`(?:machine-id=|link/ether |inet6? )([0-9a-f:.]+)`)

func TestRecordingsKeepTheirDiagnosisAndLoseTheirNames(t *testing.T) {
	eachRecording(t, func(t *testing.T, s *snapshot.Snapshot) {
		_, text := sameOutcome(t, s)
		var originals []string
		if strings.Contains(s.Hosts[0].Probes["pod_network"].Output, "pod shop -") {
			originals = append(originals, "shop")
		}
		for i, host := range s.Cluster.Hosts {
			originals = append(originals, host.Name, host.Address, host.InternalAddress)
			if host.User != "root" {
				originals = append(originals, host.User)
			}
			for _, match := range identifiers.FindAllStringSubmatch(s.Hosts[i].Probes["identity"].Output+"\n"+s.Hosts[i].Probes["addresses"].Output, -1) {
				originals = append(originals, match[1])
			}
		}
		for _, original := range originals {
			address, err := netip.ParseAddr(original)
			isDefault := err == nil && (isKept(address) || slices.ContainsFunc(prefixes("172.17.0.0/28", "10.233.0.0/28", "10.233.64.0/32", "10.96.0.0/28"), func(p netip.Prefix) bool { return p.Contains(address) }))
			if !isDefault && !isOrdinary(lowerASCII(original)) {
				wantGone(t, text, original)
			}
		}
	})
}

var awkwardNames = [][3]string{
	{"master", "etcd", "node"},
	{"a", "b1", "worker"},
	{"node10", "node1", "node1-b"},
	{"Acme-DB", "acme_web", "ACME3"},
	{"etcd", "host1", "etcd1"},
	{"master.dc1.acme.com", "zeus.dc1.acme.com", "k8s.acme.lan"},
}

func TestRecordingsWithAwkwardNames(t *testing.T) {
	eachRecording(t, func(t *testing.T, recorded *snapshot.Snapshot) {
		for _, set := range awkwardNames {
			if !stored.Sampled(set[0]+t.Name(), 12) {
				continue
			}
			rename := strings.NewReplacer("node1", set[0], "node2", set[1], "node3", set[2])
			s := rewrite.Strings(recorded, func(_, text string) string { return rename.Replace(text) })
			t.Run(set[0], func(t *testing.T) {
				anonymous, text := sameOutcome(t, s)
				for j, host := range s.Cluster.Hosts {
					if !slices.Contains(set[:], host.Name) {
						continue
					}
					alias := anonymous.Cluster.Hosts[j].Name
					if alias == host.Name || anonymous.Hosts[j].Name != alias || isValid(alias) != isValid(host.Name) {
						t.Errorf("%s became %s and %s", host.Name, alias, anonymous.Hosts[j].Name)
					}
					if !isOrdinary(host.Name) {
						wantGone(t, text, host.Name)
					}
					for _, form := range []string{"hostname=%s", "+0000 %s", "member-%s.pem", "%s=https"} {
						wantGone(t, text, fmt.Sprintf(form, host.Name))
					}
					if holder := regexp.MustCompile(`\b` + regexp.QuoteMeta(host.Name) + `_[0-9a-f]{8}-.{0,40}`).FindString(text); holder != "" {
						t.Errorf("a lease is still held by %s", holder)
					}
				}
				wantGone(t, text, "acme")
			})
		}
	})
}

func isValid(name string) bool {
	return len(name) <= 63 && regexp.MustCompile(`^[a-z0-9]([a-z0-9.-]*[a-z0-9])?$`).MatchString(name)
}
