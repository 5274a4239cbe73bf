package probes

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"doctor/inventory"
)

// /proc is constructed: a real process would be seen by every other test on the machine.
func TestOnlyThisClustersInstallerCountsOnTheBastion(t *testing.T) {
	for _, test := range []struct {
		installer                 inventory.Installer
		comm, command, pids, want string
	}{
		{inventory.KubeKey3, "kk", "./kk create cluster -f ours/hosts --token secret", "7", "7 kk create"},
		{inventory.KubeKey3, "kk", "./kk add nodes --filename=ours/hosts", "7", "7 kk add"},
		{inventory.KubeKey3, "kk", "./kk create cluster -f other/hosts", "7", ""},
		{inventory.KubeKey3, "kk", "./kk create cluster -f ours/hosts", "7 1", ""},
		{inventory.KubeKey3, "kubeadm", "kubeadm init --config ours/hosts", "7", ""},
		{inventory.KubeKey3, "sealos", "sealos run image", "7", ""},
		{inventory.Sealos, "sealos", "sealos run image --passwd secret", "7", "7 sealos run"},
		{inventory.Sealos, "sealos", "sealos images", "7", ""},
		{inventory.Kubespray, "ansible-playboo", "python3 /bin/ansible-playbook -iours/hosts cluster.yml", "7", "7 ansible-playbook"},
		{inventory.Kubespray, "python3", "python3 /bin/ansible-playbook -i ours/ cluster.yml", "7", "7 ansible-playbook"},
		{inventory.Kubespray, "ansible-playboo", "python3 /bin/ansible-playbook -i other cluster.yml", "7", ""},
		{inventory.Kubespray, "python3", "python3 lint.py ours/hosts", "7", ""},
	} {
		root := t.TempDir()
		for name, content := range map[string]string{
			"ours/hosts": "", "other/hosts": "", "proc/self/status": "\nNSpid:\t9\n",
			"proc/7/status": "\nNSpid:\t" + test.pids + "\n", "proc/7/comm": test.comm + "\n", "proc/7/cmdline": strings.ReplaceAll(test.command+" ", " ", "\x00"),
		} {
			name = filepath.Join(root, name)
			if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if err := os.Symlink(root, filepath.Join(root, "proc/7/cwd")); err != nil {
			t.Fatal(err)
		}
		cluster := &inventory.Cluster{Installer: test.installer, Source: filepath.Join(root, "ours/hosts")}
		if got := runningInstallers(filepath.Join(root, "proc"), cluster).Output; got != test.want {
			t.Errorf("%s, PIDs %s: got %q, want %q", test.command, test.pids, got, test.want)
		}
	}
}
