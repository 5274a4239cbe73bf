//go:build lab

package scenarios

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"doctor/test/internal/lab"
)

// victim is a component, and how to damage it. Whether it works is told without doctor.
type victim struct {
	name  string
	host  int
	files []string
	// addFlag is a script that gives it $flag, in the file flagFile.
	flagFile, addFlag string
	stop, start       string
	works             string
}

const (
	pki       = "/etc/kubernetes/pki/"
	manifests = "/etc/kubernetes/manifests/"
)

func unitVictim(name string, host int, works, flagFile, addFlag string, files ...string) victim {
	return victim{
		name: name, host: host, works: works, flagFile: flagFile, addFlag: addFlag, files: files,
		stop: "systemctl stop " + name + " || true", start: "systemctl daemon-reload; systemctl reset-failed; systemctl start --no-block " + name + " || true",
	}
}

// The kubelet is restarted, or it would wait ever longer between its tries.
func podVictim(name, works string, files ...string) victim {
	return victim{
		name: name, host: 1, works: works, flagFile: manifests + name + ".yaml", addFlag: `sed -i "s/^    - ` + name + `$/&\n    - $flag/"`, files: append(files, manifests+name+".yaml"),
		stop: "systemctl stop kubelet; crictl pods -q --name " + name + " | xargs -r crictl rmp -f; crictl ps -aq --state exited | xargs -r crictl rm", start: "systemctl start kubelet",
	}
}

var victims = [][]victim{{
	unitVictim("containerd", 2, "crictl --timeout 1s ps", "/lib/systemd/system/containerd.service", `sed -i "s|^ExecStart=.*|& $flag|"`,
		containerdFile, "/usr/bin/containerd", "/lib/systemd/system/containerd.service", "/var/lib/containerd/io.containerd.metadata.v1.bolt/meta.db"),
	unitVictim("kubelet", 2, `ss -Htnp '( dport = :6443 )' | grep -q kubelet && sleep 2 && curl -fs -m 1 http://127.0.0.1:10248/healthz && ! journalctl -q -u kubelet --since -2s | grep -E 'x509|Unauthorized|forbidden'`,
		"/var/lib/kubelet/kubeadm-flags.env", `sed -i "s|=\"|&$flag |"`,
		kubeletFile, "/etc/kubernetes/kubelet.conf", pki+"ca.crt", "/var/lib/kubelet/pki/kubelet-client-current.pem", "/var/lib/kubelet/pki/kubelet.key", "/var/lib/kubelet/cpu_manager_state",
		"/usr/local/bin/kubelet", "/etc/systemd/system/kubelet.service", "/etc/systemd/system/kubelet.service.d/10-kubeadm.conf"),
}, {
	unitVictim("etcd", 1, "cd "+lab.CertDir+"; curl -fsk -m 2 --cert node-node1.pem --key node-node1-key.pem https://127.0.0.1:2379/health", "/etc/systemd/system/etcd.service", `sed -i "s|^ExecStart=.*|& $flag|"`,
		"/etc/etcd.env", "/usr/local/bin/etcd", "/etc/systemd/system/etcd.service", lab.CertDir+"/member-node1-key.pem", lab.CertDir+"/ca.pem"),
	podVictim("kube-apiserver", "curl -fsk -m 2 https://127.0.0.1:6443/readyz", pki+"apiserver.key", pki+"sa.pub", pki+"front-proxy-ca.crt", pki+"apiserver-kubelet-client.crt", lab.CertDir+"/node-node1.pem"),
	podVictim("kube-controller-manager", "curl -fsk -m 2 https://127.0.0.1:10257/healthz && sleep 3 && curl -fsk -m 2 https://127.0.0.1:10257/healthz", "/etc/kubernetes/controller-manager.conf", pki+"sa.key"),
	podVictim("kube-scheduler", "curl -fsk -m 2 https://127.0.0.1:10259/readyz", "/etc/kubernetes/scheduler.conf"),
}}

// damage is one fault. name is the file or the flag that a diagnosis should name.
type damage struct {
	victim
	how, file, name, script string
}

// damagesOf returns the faults of the components, each of them in turn.
func damagesOf(group []victim, random *rand.Rand) (all []damage) {
	var each [][]damage
	for _, v := range group {
		var own []damage
		for _, file := range v.files {
			// The new content is put in place as a new file, since a program may run from the old one.
			replace := func(content string) string {
				return content + ` >/root/new; chmod --reference="$file" /root/new; mv /root/new "$file"`
			}
			noise := fmt.Sprintf("openssl enc -aes-128-ctr -pbkdf2 -nosalt -k %d </dev/zero 2>/dev/null | head -c", random.Uint32())
			corrupt := []string{
				`head -c $(($(stat -c %s "$file") * ` + strconv.Itoa(20+random.IntN(60)) + ` / 100)) "$file"`,
				noise + ` $(($(stat -c %s "$file") % 65536 + 64))`,
				`at=$(($(stat -c %s "$file") % 4096 * ` + strconv.Itoa(random.IntN(80)) + ` / 100)); { head -c $at "$file"; ` + noise + ` 48; tail -c +$((at + 49)) "$file"; }`,
			}[random.IntN(3)]
			own = append(own, damage{v, "removed", file, file, `rm "$file"`}, damage{v, "emptied", file, file, replace(":")}, damage{v, "corrupted", file, file, replace(corrupt)})
		}
		random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
		flag := fmt.Sprintf("%s-%d", []string{"enable-gadget", "sync-budget", "max-widgets"}[random.IntN(3)], random.IntN(100))
		each = append(each, slices.Insert(own, random.IntN(3), damage{v, "given --" + flag + " in", v.flagFile, flag, "flag=--" + flag + "=1; " + v.addFlag + ` "$file"`}))
	}
	for turn := range len(slices.MaxFunc(each, func(a, b []damage) int { return len(a) - len(b) })) {
		for _, own := range each {
			all = append(all, own[min(turn, len(own)):min(turn+1, len(own))]...)
		}
	}
	return all
}

// score counts the faults that broke something, those that got exit 0, and those whose first finding names the damage on the right host.
type score struct{ broke, allClear, named int }

func (s *score) add(result lab.Result, d damage) (named bool) {
	var report struct{ Findings []json.RawMessage }
	var first struct {
		Severity string
		Hosts    []string
	}
	if json.Unmarshal([]byte(result.Stdout), &report) == nil && len(report.Findings) > 0 && json.Unmarshal(report.Findings[0], &first) == nil {
		named = first.Severity == "error" && slices.Contains(first.Hosts, "node"+strconv.Itoa(d.host)) && strings.Contains(string(report.Findings[0]), d.name)
	}
	s.broke++
	if result.Exit == 0 {
		s.allClear++
	}
	if named {
		s.named++
	}
	return named
}

// TestDamage breaks a cluster in ways that were drawn by chance, for LAB_SEEDS=N, and scores the last release beside this one.
func TestDamage(t *testing.T) {
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("LAB_SEEDS"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	var mu sync.Mutex
	var now, released score
	t.Run("on", func(t *testing.T) {
		for i, group := range victims {
			t.Run(group[0].name, func(t *testing.T) {
				l, broke := withWorker(t, 2), 0
				comesUp(t, l)
				for _, d := range damagesOf(group, rand.New(rand.NewPCG(seed, uint64(i)))) {
					if broke == []int{24, 18}[i] {
						break
					}
					d.try(t, l, func() {
						kept := filepath.Join(os.TempDir(), fmt.Sprintf("doctor-damage-%d-%s-%d.json.gz", seed, d.victim.name, broke))
						result := l.Doctor("-f", l.Inventory, "-o", "json", "--save", kept)
						old := l.RunDoctor(lab.Run{Released: true, Args: []string{"-f", l.Inventory, "-o", "json"}})
						mu.Lock()
						defer mu.Unlock()
						broke++
						released.add(old, d)
						named := now.add(result, d)
						t.Logf("%s: %s %s: exit %d in %.0f s, named %t; %s", d.victim.name, d.how, d.file, result.Exit, result.Took.Seconds(), named, kept)
					})
				}
			})
		}
	})
	t.Logf("this build: %+v; the last release: %+v", now, released)
	if now.broke < 40 || now.allClear > 0 || now.named*10 < now.broke*9 {
		t.Fail()
	}
}

// try calls broken if the damage stops the component from working, and then takes it back.
func (d damage) try(t *testing.T, l *lab.Lab, broken func()) {
	t.Helper()
	h := l.Node(d.host)
	file := h.Sh("realpath " + d.file)
	if strings.HasPrefix(d.file, "/lib/") {
		file = d.file
	}
	h.Sh(d.stop + "\nset +o pipefail; file=" + file + `; cp -p "$file" /root/whole; sleep 2; ` + d.script + "\n" + d.start)
	patience := 6 * time.Second
	if d.host == 1 {
		patience = 12 * time.Second
	}
	works := false
	for start := time.Now(); !works && time.Since(start) < patience; time.Sleep(500 * time.Millisecond) {
		_, err := h.Try(d.works)
		works = err == nil
	}
	if works {
		t.Logf("%s: %s %s: harmless", d.victim.name, d.how, d.file)
	} else {
		broken()
	}
	h.Sh(d.stop + "\nmv /root/whole " + file + "\n" + d.start)
	h.WaitFor(d.victim.name+" to work again", d.works)
	h.Sh("systemctl restart kubelet")
	comesUp(t, l)
}
