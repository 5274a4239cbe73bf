package facts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"doctor/internal/facts"
	"doctor/internal/facts/node"
	"doctor/internal/facts/traffic"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

// The hosts here are constructed, for versions that the lab does not have. Their lines follow the
// source of systemd and of the installers, or are shortened from what those kubelets print.

// answers are what a host's probes printed, by key.
type answers map[string]string

func (a answers) read() *facts.Cluster {
	host := inventory.Host{Name: "node1", InternalAddress: "192.0.2.11", Roles: []inventory.Role{inventory.RoleEtcd, inventory.RoleWorker}}
	found := snapshot.Host{Name: host.Name, Probes: map[string]snapshot.Probe{string(facts.KindProcesses): {Status: snapshot.OK}}}
	for key, output := range a {
		found.Probes[key] = snapshot.Probe{Status: snapshot.OK, Output: output}
	}
	return facts.Read(&snapshot.Snapshot{
		Taken: time.Date(2026, 1, 1, 1, 0, 0, 0, time.UTC), Cluster: inventory.Cluster{Hosts: []inventory.Host{host}}, Hosts: []snapshot.Host{found},
	})
}

func (a answers) host() *facts.Host { return a.read().Hosts[0] }

func file(name string) string { return snapshot.Key(facts.KindFile, name) }

const kubeletDropIn = "/etc/systemd/system/kubelet.service.d/10-kubeadm.conf"

func kubeletUnit(environment string) string {
	return "Id=kubelet.service\nLoadState=loaded\nActiveState=activating\nFragmentPath=/etc/systemd/system/kubelet.service\nDropInPaths=" + kubeletDropIn +
		"\nExecStart={ path=/bin/kubelet ; argv[]=/bin/kubelet $CONFIG $EXTRA }\nEnvironment=" + environment + "\n\n"
}

func activeUnit(name string) string {
	return "Id=" + name + "\nLoadState=loaded\nActiveState=active\nUnitFileState=enabled\n\n"
}

func kubeletJournal(said ...string) answers {
	var journal strings.Builder
	for _, line := range said {
		fmt.Fprintf(&journal, "2026-01-01T00:00:00+0000 node1 kubelet[7]: %s\n", line)
	}
	journal.WriteString("2026-01-01T00:00:00+0000 node1 systemd[1]: Unit kubelet.service entered failed state.\n")
	return answers{string(facts.KindUnits): kubeletUnit(""), snapshot.Key(facts.KindJournal, facts.KubeletUnit): journal.String()}
}

func TestKubeletFlagsUnderEachSystemd(t *testing.T) {
	const units, hidden = string(facts.KindUnits), "CONFIG=--config=/k.yaml [unprintable]"
	for name, a := range map[string]answers{
		"252": {units: kubeletUnit(`CONFIG=--config=/k.yaml "EXTRA=--node-ip=192.0.2.11 --network-plugin cni"`)},
		"219": {units: kubeletUnit("EXTRA=--node-ip=192.0.2.11 --network-plugin cni CONFIG=--config=/k.yaml")},
		"239, from the files": {
			units: kubeletUnit(hidden), file("/etc/systemd/system/kubelet.service"): "Environment=\"EXTRA=--old --older\"\n",
			file(kubeletDropIn): "Environment=\"CONFIG=--config=/overridden --old\"\nEnvironment=\"EXTRA=--node-ip=192.0.2.11 \\\n --network-plugin=cni\"\n#Environment=\"EXTRA=--old --older\"\n",
		},
		"239, from the process": {
			units:                       kubeletUnit(hidden),
			string(facts.KindProcesses): "pid 7\nstat 7 (kubelet) S" + strings.Repeat(" 0", 20) + "\narg kubelet\narg --config=/before.yaml\narg --node-ip=192.0.2.11\narg --network-plugin=cni",
		},
	} {
		flags := node.Of(a.host()).Kubelet.Flags
		if len(flags) != 3 || flags.Value("config") != "/k.yaml" || flags.Value("node-ip") != "192.0.2.11" || flags.Value("network-plugin") != "cni" {
			t.Errorf("systemd %s: %v", name, flags)
		}
	}
}

func TestHiddenVariableMayBeNoProxy(t *testing.T) {
	for environment, diverted := range map[string]bool{
		"HTTPS_PROXY=p:1": true, "HTTPS_PROXY=p:1 [unprintable]": false, "HTTPS_PROXY=p:1 [unprintable] no_proxy=a": true, "HTTPS_PROXY=p:1 NO_PROXY=a, 192.0.2.11": false,
	} {
		proxy := traffic.ServiceProxy(answers{string(facts.KindUnits): kubeletUnit(environment)}.host(), facts.KubeletUnit, nil)
		if proxy.Diverts(facts.URL{TLS: true, Host: "192.0.2.11", Port: 6443}) != diverted {
			t.Errorf("%s: %+v", environment, proxy)
		}
	}
}

func TestAnOldKubeletsLastWords(t *testing.T) {
	const noConfig = "F0101 00:00:00.275081   12238 server.go:198] failed to load Kubelet config file /var/lib/kubelet/config.yaml"
	const badFlag = "F0101 00:00:00.325366   12175 server.go:156] unknown flag: --bogus"
	const badFlagFirst = "Error: failed to parse kubelet flag: unknown flag: --bogus"
	stack := []string{"goroutine 1 [running]:", "main.main()", "        _output/local/go/src/k8s.io/kubernetes/cmd/kubelet/kubelet.go:41 +0xe5"}
	usage := []string{"Usage:", "kubelet [flags]", "Flags:", "--address ip   The IP address for the Kubelet to serve on"}
	for version, c := range map[string]struct {
		said []string
		want string
	}{
		"1.17": {append(slices.Clone(usage), badFlag), badFlag},
		"1.20": {append([]string{noConfig}, stack...), noConfig},
		"1.24": {append([]string{badFlagFirst}, usage...), badFlagFirst},
	} {
		h := kubeletJournal(c.said...).host()
		if words := node.Of(h).Kubelet.LastWords(); len(words) != 2 || words[0].Text != c.want || !words[1].Manager {
			t.Errorf("%s: %v", version, words)
		}
		if h.KubeadmTried() {
			t.Errorf("%s: a kubelet that never read a configuration is taken for a trace of kubeadm", version)
		}
	}
	if !kubeletJournal(`E0101 00:00:00.000001       7 kubelet.go:2263] node "node1" not found`).host().KubeadmTried() {
		t.Error("a kubelet that has worked is no trace of kubeadm")
	}
}

func TestAJournalThatIsBehindSystemd(t *testing.T) {
	const working, flagHelp = "I0101 00:59:59.000001       7 kubelet.go:1977] SyncLoop", "      --address ip   The IP address for the Kubelet to serve on"
	const gaveUp = `E0101 00:59:59.000002       7 server.go:302] "Failed to run kubelet" err="misconfiguration"`
	for name, c := range map[string]struct {
		said           []string
		down, cutShort bool
	}{
		"a bad flag":             {said: []string{"Error: unknown flag: --bogus", "Usage:", flagHelp}, down: true, cutShort: true},
		"gave up":                {said: []string{working, gaveUp}, down: true, cutShort: true},
		"the rest of a dump":     {said: []string{flagHelp, flagHelp}, cutShort: true},
		"at work again":          {said: []string{gaveUp, working}},
		"recovered from a panic": {said: []string{working, "E0101 00:59:59.000003       7 runtime.go:78] Observed a panic", "goroutine 9 [running]:"}},
		"a pod's command failed": {said: []string{`E0101 00:59:59.000004       7 prober.go:96] "Probe errored" err="command failed"`}},
		"logs in JSON":           {said: []string{`{"ts":1767229199000,"msg":"SyncLoop"}`}},
	} {
		const head = "2026-01-01T00:59:59+0000 node1 kubelet[7]: "
		k := node.Of(answers{
			string(facts.KindUnits): activeUnit(facts.KubeletUnit), snapshot.Key(facts.KindJournal, facts.KubeletUnit): head + strings.Join(c.said, "\n"+head),
		}.host()).Kubelet
		if k.Down() != c.down || k.Log.Failed() != c.down || k.LogIsCutShort() != c.cutShort {
			t.Errorf("%s: down %t, failed %t, cut short %t", name, k.Down(), k.Log.Failed(), k.LogIsCutShort())
		}
	}
}

func TestDockerBesideItsContainerd(t *testing.T) {
	for flags, want := range map[string]string{
		"--network-plugin=cni": node.Docker,
		"--network-plugin=cni --container-runtime-endpoint=unix:///run/containerd/containerd.sock": node.Containerd,
		"--node-ip=192.0.2.11": node.Containerd,
	} {
		a := answers{string(facts.KindUnits): kubeletUnit(`"EXTRA=`+flags+`"`) + activeUnit("docker.service") + activeUnit("containerd.service"), file(facts.KubeletConfigFile): "kind: KubeletConfiguration"}
		if got := node.Of(a.host()).Runtime().Name; got != want {
			t.Errorf("%s: the runtime is %s", flags, got)
		}
	}
}

func TestKubespraysEndpointKey(t *testing.T) {
	a := answers{string(facts.KindUnits): kubeletUnit("") + activeUnit("containerd.service"), file(facts.KubeletConfigFile): "containerRuntimeEndpoint : unix:///var/run/crio/crio.sock\n"}
	if r := node.Of(a.host()).Runtime(); r.Name != node.CRIO || r.Socket != "/var/run/crio/crio.sock" {
		t.Errorf("the runtime is %s at %s", r.Name, r.Socket)
	}
}

func TestContainerdsCgroupDriver(t *testing.T) {
	const server, runtime = "io.containerd.grpc.v1.cri", "io.containerd.cri.v1.runtime"
	for _, c := range []struct{ version, plugin, setting, want string }{
		{"2", server, "SystemdCgroup = true", "systemd"},
		{"2", server, "systemdCgroup = true", "systemd"},
		{"2", server, "systemdCgroup = false", "cgroupfs"},
		{"2", "cri", "SystemdCgroup = true", "cgroupfs"},
		{"3", runtime, "SystemdCgroup = true", "systemd"},
		{"3", server, "SystemdCgroup = true", "cgroupfs"},
	} {
		config := fmt.Sprintf("==> /etc/containerd/config.toml\n1 version = %s\n2 [plugins.%q.containerd.runtimes.runc.options]\n3 %s", c.version, c.plugin, c.setting)
		a := answers{string(facts.KindUnits): activeUnit("containerd.service"), snapshot.Key(node.KindRuntimeConfig, node.Containerd): config}
		if got := node.Of(a.host()).Runtime().CgroupDriver().Value; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestEtcdsSwitches(t *testing.T) {
	for value, on := range map[string]bool{"true": true, "True": true, "1": true, `"t"`: true, "false": false, "0": false, "": false} {
		if got := (answers{file(facts.EtcdEnvFile): "ETCD_FORCE_NEW_CLUSTER=" + value}).host().Etcd.Configured.IsOn("force-new-cluster"); got != on {
			t.Errorf("the variable is %s, and is read as %v", value, got)
		}
	}
	for value, on := range map[string]bool{"True": true, "yes": true, "no": false} {
		a := answers{file(facts.EtcdEnvFile): "ETCD_CONFIG_FILE=/etcd.yml", file("/etcd.yml"): "force-new-cluster: " + value}
		if got := a.host().Etcd.Configured.IsOn("force-new-cluster"); got != on {
			t.Errorf("the key is %s, and is read as %v", value, got)
		}
	}
}

func TestAMemberWithBothIPVersions(t *testing.T) {
	const own = "ETCD_INITIAL_ADVERTISE_PEER_URLS=https://192.0.2.11:2380,https://[2001:db8::11]:2380\n" +
		"ETCD_INITIAL_CLUSTER=node1=https://192.0.2.11:2380,node1=https://[2001:db8::11]:2380"
	for settings, want := range map[string][]string{own: nil, own + ",node2=https://[2001:db8::12]:2380": {"[2001:db8::12]:2380"}} {
		c := answers{file(facts.EtcdEnvFile): settings}.read()
		if got := c.UnlistedPeers(c.Hosts[0].Etcd); !slices.Equal(got, want) {
			t.Errorf("the peers outside the inventory are %q, not %q", got, want)
		}
	}
}
