package reach

import (
	"doctor/diagnose/internal/rule"
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// ExternalEndpoint is a member of somebody else's etcd, as one control-plane host sees it. Only dials tell anything of it.
type ExternalEndpoint struct {
	From *facts.Host
	URL  facts.URL
	Dial snapshot.Dial
}

func ExternalEndpoints(c *facts.Cluster) []ExternalEndpoint {
	var endpoints []ExternalEndpoint
	for _, h := range c.Examined(rule.ControlPlaneRole) {
		for _, url := range facts.ParseURLs(c.Etcd.Endpoints...) {
			if member := c.HostAt(url.Host); member == nil || !member.Has(rule.EtcdRole) {
				endpoints = append(endpoints, ExternalEndpoint{h, url, h.Dial(url.Address())})
			}
		}
	}
	return endpoints
}

// Note is an error until the control plane is up, since kubeadm init needs every endpoint and an API server only one.
func (e ExternalEndpoint) Note(c *facts.Cluster, ns *rule.Notes) *rule.Note {
	return ns.On(e.From).WarningIf(apiserver.AnyAnswers(c)).Breaking(cause.EtcdService).Saw(e.From, rule.DialSource(e.Dial), traffic.DialWords(e.Dial)).
		Explain(text.Of("This etcd is external: doctor can only dial it. To have its hosts examined, list them in the file's etcd group.",
			"这是外部 etcd：doctor 只能尝试连接它。如需检查它的主机，请把它们列入文件的 etcd 组。"))
}
