package facts

import "cmp"

func (m *Member) defaultURL(side string) URL {
	etcd := m.Host.Cluster.Etcd
	if side == "peer" {
		return URL{TLS: true, Host: m.Host.ClusterAddress(), Port: cmp.Or(etcd.PeerPort, 2380)}
	}
	return URL{TLS: true, Host: m.Host.ClusterAddress(), Port: cmp.Or(etcd.ClientPort, 2379)}
}

// PeerURL returns where the other members are told to find this one, or will be.
func (m *Member) PeerURL() URL { return firstOutside(m.PeerURLs()) }

// PeerURLs returns all that the member advertises. KubeKey 4 gives it one for each IP version.
func (m *Member) PeerURLs() []URL { return m.advertised("initial-advertise-peer-urls", "peer") }

// ClientURL returns where clients are told to find the member, or will be.
func (m *Member) ClientURL() URL {
	return firstOutside(m.advertised("advertise-client-urls", "client"))
}

func (m *Member) advertised(setting, side string) []URL {
	if urls := ParseURLs(m.Settings.Value(setting)); len(urls) > 0 {
		return urls
	}
	return []URL{m.defaultURL(side)}
}

// ListenURLs returns where the member binds, or will, on the "client" or "peer" side.
func (m *Member) ListenURLs(side string) []URL {
	if urls := ParseURLs(m.Settings.Value("listen-" + side + "-urls")); len(urls) > 0 {
		return urls
	}
	urls := []URL{m.defaultURL(side)}
	if side == "client" {
		urls = append(urls, URL{TLS: true, Host: "127.0.0.1", Port: urls[0].Port})
	}
	return urls
}

// LocalClientURLs returns the URLs on which the host itself can ask the member.
func (m *Member) LocalClientURLs() []URL { return m.local("client") }

// LocalPeerURLs is LocalClientURLs for the peer port.
func (m *Member) LocalPeerURLs() []URL { return m.local("peer") }

func (m *Member) local(side string) []URL {
	var urls []URL
	for _, url := range m.ListenURLs(side) {
		if IsWildcard(url.Host) {
			urls = append(urls, URL{TLS: url.TLS, Host: "127.0.0.1", Port: url.Port})
			url.Host = m.Host.ClusterAddress()
		}
		urls = append(urls, url)
	}
	return urls
}
