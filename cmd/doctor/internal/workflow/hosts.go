package workflow

import (
	"path"
	"slices"
	"strings"

	"doctor/internal/text"
	"doctor/inventory"
)

// SelectHosts names the hosts that match any pattern: a role, or a name or
// address, which may be a glob. A pattern that matches none is an error.
// Without patterns it returns nil, which means every host.
func SelectHosts(cluster *inventory.Cluster, patterns []string) ([]string, error) {
	matches := func(host inventory.Host, pattern string) bool {
		if host.Has(inventory.Role(pattern)) {
			return true
		}
		return slices.ContainsFunc([]string{host.Name, host.Address, host.InternalAddress}, func(name string) bool {
			matched, _ := path.Match(pattern, name) // a malformed glob matches nothing
			return matched || name == pattern && name != ""
		})
	}
	chosen := map[string]bool{}
	for _, pattern := range patterns {
		found := false
		for _, host := range cluster.Hosts {
			if pattern != "" && matches(host, strings.TrimSpace(pattern)) {
				chosen[host.Name], found = true, true
			}
		}
		if !found {
			return nil, text.Errorf("--limit: no host matches %q in %s", "--limit：%[2]s 中没有与 %[1]q 匹配的主机", pattern, cluster.Source).
				WithHint(text.Of("Give a role, an address or a name: %s", "请给出角色、地址或主机名：%s", someNames(cluster.Hosts)))
		}
	}
	var names []string
	for _, host := range cluster.Hosts {
		if chosen[host.Name] {
			names = append(names, host.Name)
		}
	}
	return names, nil
}

func someNames(hosts []inventory.Host) text.Text {
	const most = 10
	var names []string
	for _, host := range hosts[:min(len(hosts), most)] {
		names = append(names, host.Name)
	}
	if len(hosts) > most {
		names = append(names, "…")
	}
	return text.List(names)
}
