package inventory

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

var templates = map[string]string{
	`{{ a }}-{{ net.lan }}`:                                       "x-192.0.2",
	`{{ missing | default(absent) | d('z') }}`:                    "z",
	`{{ missing.deep['er'] | default(a ~ 1) }}`:                   "x1",
	`{{ blank | default('filled', true) }}`:                       "filled",
	`{{ blank | default('named', boolean=true) }}`:                "named",
	`{{ lookup('env', 'DOCTOR_TEST_UNSET', default=a ~ 2) }}`:     "x2",
	`{{ inventory_hostname_short | upper }}`:                      "N1",
	`{{ hostvars[groups['etcd'][-1]].own }}`:                      "n2!",
	`{{ 'in' if 'etcd' in group_names and n == 7 else missing }}`: "in",
	`{{ missing if missing is defined else n + 2200 }}`:           "2207",
	`{{ net.lan.split('.') | last | int - 1 }}`:                   "1",
	`a {{- ' }} ' | trim -}} b`:                                   "a}}b",
	`{{ (not a or n != 7) | ternary('p', 'q') }}`:                 "q",
	`{{ ini.k }}{{ items[1] | replace('b', 'c') }}`:               "vc",
}

func templateInventory(template string) map[string]string {
	return map[string]string{
		"hosts":              "[etcd]\nn1.example\nn2\n[all:vars]\nini={'k': 'v'}\n",
		"group_vars/all.yml": "a: x\nn: 7\nblank: ''\nnet: {lan: 192.0.2}\nitems: [a, b]\nown: '{{ inventory_hostname }}!'\n" + fmt.Sprintf("ansible_password: %q\n", template),
	}
}

func TestTemplates(t *testing.T) {
	for template, want := range templates {
		if got := string(mustLoad(t, templateInventory(template)).Hosts[0].Login.Password); got != want {
			t.Errorf("%s gives %q, want %q", template, got, want)
		}
	}
	t.Setenv("DOCTOR_TEST_PASSWORD", "from-env")
	if got := mustLoad(t, templateInventory(`{{ lookup('env', 'DOCTOR_TEST_PASSWORD') }}`)).Hosts[0].Login.Password; got != "from-env" {
		t.Errorf("the env lookup gives %q", string(got))
	}
}

func TestPasswordsAreWhatTheInstallerSends(t *testing.T) {
	const (
		line = "[etcd]\nn ansible_password=%s\n"
		vars = "[etcd]\nn\n[all:vars]\nansible_password=%s\n"
		yaml = "etcd:\n  hosts:\n    n:\n      ansible_password: %s\n"
	)
	kubeKey := kubeKeyFile("{name: n, address: 192.0.2.1, password: %s}", "")
	for _, c := range []struct {
		format, written, want string
		warns                 bool
	}{
		{kubeKey, "007", "007", false}, {kubeKey, "1e3", "1e3", false}, {kubeKey, "0x1F", "0x1F", false}, {kubeKey, "no", "no", false},
		{kubeKey, "柳树，好", "柳树，好", false}, {kubeKey, `" a "`, " a ", false}, {kubeKey, "ab,cd", "ab", true},
		{line, "007", "007", false}, {line, "123456", "123456", false}, {line, `"'1e3'"`, "1e3", false},
		{line, "1e3", "1e3", true}, {line, "0x1F", "0x1F", true}, {line, "ab#cd", "ab", true},
		{vars, "ab#cd", "ab#cd", false}, {vars, "'0x1F'", "0x1F", false},
		{yaml, "1e3", "1e3", false}, {yaml, "'007'", "007", false}, {yaml, "!unsafe a{{b", "a{{b", false}, {yaml, "007", "007", true},
	} {
		content := fmt.Sprintf(c.format, c.written)
		cluster := mustLoad(t, single(content))
		if got := string(cluster.Hosts[0].Login.Password); got != c.want || (len(cluster.Warnings) > 0) != c.warns {
			t.Errorf("%sgives %q and %v, want %q", content, got, cluster.Warnings, c.want)
		}
	}
}

func TestVaultPasswordIsAskedForOnceAndOnlyIfNeeded(t *testing.T) {
	const dir = "testdata/cases/ansible-vault-inline-values/"
	sealed, err := os.ReadFile(dir + "hosts.yaml")
	if err != nil {
		t.Fatal(err)
	}
	unneeded := strings.NewReplacer("ansible_user", "kube_version", "ansible_password", "other", "ansible_host: !", "note: !").Replace(string(sealed))
	for content, want := range map[string]int{string(sealed): 1, unneeded: 0} {
		asked := 0
		_, err := Load(filepath.Join(writeFiles(t, single(content)), "hosts"), Options{VaultPassword: func() (string, error) {
			asked++
			return "made-up vault phrase", nil
		}})
		if err != nil || asked != want {
			t.Errorf("asked %d times, want %d: %v", asked, want, err)
		}
	}
}

func TestKuboardSprayLogins(t *testing.T) {
	dir := writeFiles(t, single(`all:
  hosts:
    localhost: {ansible_connection: local, kuboardspray_resource_package: p}
    bastion: {ansible_host: 192.0.2.250, ansible_user: jump, ansible_port: "2022"}
    m: {ansible_host: 192.0.2.1, ip: "{{ ansible_default_ipv4.address }}", access_ip: 192.0.2.9, ansible_become_password: up}
  children:
    target:
      vars:
        kuboardspray_cluster_dir: /data/cluster/c
        ansible_ssh_private_key_file: "{{ kuboardspray_cluster_dir }}/private-key/k"
        ansible_ssh_common_args: -o ProxyCommand="ssh -W %h:%p {{ hostvars.bastion.ansible_host }}"
      children:
        etcd: {hosts: {m: {etcd_member_name: etcd_m}}}
`))
	cluster, err := Load(filepath.Join(dir, "hosts"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	jump := &Host{Name: "bastion", Address: "192.0.2.250", InternalAddress: "192.0.2.250", Port: 2022, User: "jump", Roles: []Role{}, Login: Login{PortSet: true}}
	want := []Host{{
		Name: "m", Address: "192.0.2.1", Port: 22, InternalAddress: "192.0.2.9", InternalAddressSet: true, AccessAddress: "192.0.2.9",
		Roles: []Role{RoleEtcd}, EtcdName: "etcd_m",
		Login: Login{SudoPassword: "up", KeyPath: dir + "/private-key/k", SSHArgs: `-o ProxyCommand="ssh -W %h:%p 192.0.2.250"`, Jump: jump},
	}}
	if cluster.Installer != KuboardSpray || !reflect.DeepEqual(cluster.Hosts, want) {
		t.Errorf("got %s %+v", cluster.Installer, cluster.Hosts)
	}
}

func TestASudoPasswordIsNeededOnlyWithoutRoot(t *testing.T) {
	for user, fails := range map[string]bool{"root": false, "ops": true} {
		file := "[etcd]\nn ansible_user=" + user + " ansible_become_password='{{ nowhere }}'\n"
		if _, err := Load(filepath.Join(writeFiles(t, single(file)), "hosts"), Options{}); (err != nil) != fails {
			t.Errorf("as %s: %v", user, err)
		}
	}
}

func TestALocalHostNeedsNoLogin(t *testing.T) {
	for connection, fails := range map[string]bool{"local": false, "ssh": true} {
		for _, name := range []string{"ansible_ssh_user", "ansible_password", "ansible_private_key_file", "ansible_ssh_common_args"} {
			file := fmt.Sprintf("[etcd]\nn ansible_connection=%s ansible_user=ops %s='{{ nowhere }}'\n", connection, name)
			if _, err := Load(filepath.Join(writeFiles(t, single(file)), "hosts"), Options{}); (err != nil) != fails {
				t.Errorf("%s over %s: %v", name, connection, err)
			}
		}
	}
}

func TestHostsWithoutAGroupAreReadIfAnythingMarksThem(t *testing.T) {
	for content, want := range map[string]string{
		"192.0.2.1\n": "192.0.2.1", "192.0.2.1:2222\nn[1:2]\n": "192.0.2.1", "2001:db8::1\n": "2001:db8::1", "[2001:db8::1]:22\n": "2001:db8::1",
		"n[1:2]\n": "n1", "a\nb ansible_host=b.example\n": "a", "a ip=192.0.2.1\n": "a", "a\n[other] # none\n": "a",
	} {
		if got := mustLoad(t, single(content)).Hosts[0].Name; got != want {
			t.Errorf("%sgives %q, want %q", content, got, want)
		}
	}
}

func TestAnSSHConfigThatCannotBeFoundIsNotLeftOut(t *testing.T) {
	for _, args := range []string{`-F {{ playbook_dir }}/ssh.cfg`, `"-F {{ playbook_dir }}/ssh.cfg"`} {
		dir := writeFiles(t, map[string]string{"hosts": "[etcd]\nn\n[all:vars]\nansible_ssh_common_args=" + args + "\n"})
		if _, err := Load(dir, Options{}); err == nil || !strings.Contains(err.Error(), "playbook_dir") {
			t.Errorf("%s: %v", args, err)
		}
	}
}

func TestAPasswordGoesOnlyToItsBecomeMethod(t *testing.T) {
	for method, want := range map[string]Login{
		"sudo":               {SudoPassword: "any"},
		"su":                 {SudoPassword: "for-su", UsesSu: true},
		"ansible.builtin.su": {SudoPassword: "for-su", UsesSu: true},
		"doas":               {},
	} {
		cluster := mustLoad(t, single("[etcd]\nn ansible_user=ops ansible_become_password=any ansible_su_pass=for-su ansible_become_method="+method+"\n"))
		if got := cluster.Hosts[0].Login; got != want {
			t.Errorf("%s: got %+v with the password %q", method, got, string(got.SudoPassword))
		}
		if warns := strings.Contains(fmt.Sprint(cluster.Warnings), "neither sudo nor su"); warns != (method == "doas") {
			t.Errorf("%s: warnings %v", method, cluster.Warnings)
		}
	}
}
