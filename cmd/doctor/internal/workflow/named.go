package workflow

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/component"
	"doctor/internal/installer"
	"doctor/internal/text"
	"doctor/inventory"
)

// Named returns the cluster of hosts that are given as [USER@]HOST[:PORT].
func Named(entries []string) (*inventory.Cluster, error) {
	const most = 5000
	if len(entries) == 0 || len(entries) > most {
		return nil, text.Errorf("--hosts takes 1 to %d hosts", "--hosts 需要 1 到 %d 台主机", most).WithHint(hostsExample)
	}
	cluster, taken := withoutFile("kubernetes", inventory.Kubeadm, installer.HostsSource), map[string]int{}
	for i, entry := range entries {
		host, ok := parseHost(strings.TrimSpace(entry))
		if !ok { // the entry may hold a password, so it is not shown
			return nil, text.Errorf("--hosts: entry %d is not [USER@]HOST[:PORT]", "--hosts：第 %d 项不符合 [用户@]主机[:端口] 的格式", i+1).WithHint(hostsExample)
		}
		if slices.ContainsFunc(cluster.Hosts, func(other inventory.Host) bool { return other.Address == host.Address && other.Port == host.Port }) {
			return nil, text.Errorf("--hosts names %s twice", "--hosts 中 %s 出现了两次", host.Name).WithHint(hostsExample)
		}
		cluster.Hosts = append(cluster.Hosts, host)
		taken[host.Name]++
	}
	for i, host := range cluster.Hosts {
		if taken[host.Name] > 1 { // machines behind one address
			cluster.Hosts[i].Name += "-" + strconv.Itoa(host.Port)
		}
	}
	return cluster, nil
}

var hostsExample = text.Of("Write it as in `--hosts cp1,cp2,ops@w1:2222`. For a password, add --ask-pass.", "写法如 `--hosts cp1,cp2,ops@w1:2222`。如需密码，请加上 --ask-pass。")

// hostEntry starts no part with a dash, which a program would take for an option.
var hostEntry = regexp.MustCompile(`^(?:(\w[\w.@$-]*)@)?(?:(?:(\w[\w.-]*)|\[([\da-fA-F:.]+)\])(?::(\d+))?|([\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*))$`)

func parseHost(entry string) (inventory.Host, bool) {
	parts := hostEntry.FindStringSubmatch(entry)
	if parts == nil {
		return inventory.Host{}, false
	}
	address := parts[2] + parts[3] + parts[5]
	port, err := strconv.ParseUint(cmp.Or(parts[4], "22"), 10, 16)
	return inventory.Host{
		Name: strings.ReplaceAll(address, ":", "-"), Address: address, InternalAddress: address, Port: int(port), User: parts[1], Roles: []inventory.Role{},
		Login: inventory.Login{Locality: inventory.LocalIfSelf, PortSet: parts[4] != ""},
	}, err == nil && port > 0
}

// withoutFile has kubeadm's defaults.
func withoutFile(name string, by inventory.Installer, source string) *inventory.Cluster {
	return &inventory.Cluster{
		Name: name, Installer: by, Source: source, Endpoint: inventory.Endpoint{Port: 6443},
		Etcd: inventory.Etcd{Deployment: component.StaticPod.Deployment, DataDir: "/var/lib/etcd", BinDir: "/usr/local/bin", ClientPort: 2379, PeerPort: 2380},
	}
}
