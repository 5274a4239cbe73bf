package diagnose

import (
	"doctor/internal/cause"
	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/facts/traffic"
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// externalEndpoint is a member of somebody else's etcd, as one control-plane host sees it. Only dials tell anything of it.
type externalEndpoint struct {
	from *facts.Host
	url  facts.URL
	dial snapshot.Dial
}

func externalEndpoints(c *facts.Cluster) []externalEndpoint {
	var endpoints []externalEndpoint
	for _, h := range c.Examined(controlPlaneRole) {
		for _, url := range facts.ParseURLs(c.Etcd.Endpoints...) {
			if member := c.HostAt(url.Host); member == nil || !member.Has(etcdRole) {
				endpoints = append(endpoints, externalEndpoint{h, url, h.Dial(url.Address())})
			}
		}
	}
	return endpoints
}

// note is an error until the control plane is up, since kubeadm init needs every endpoint and an API server only one.
func (e externalEndpoint) note(c *facts.Cluster, ns *notes) *note {
	return ns.on(e.from).warningIf(apiserver.AnyAnswers(c)).breaking(cause.EtcdService).saw(e.from, dialSource(e.dial), traffic.DialWords(e.dial)).
		explain(text.Of("This etcd is external: doctor can only dial it. To have its hosts examined, list them in the file's etcd group.",
			"这是外部 etcd：doctor 只能尝试连接它。如需检查它的主机，请把它们列入文件的 etcd 组。"))
}

var externalRefuses = cause.Wording{
	Title:       text.Of("The external etcd refuses connections", "外部 etcd 拒绝连接"),
	Explanation: text.Of("Nothing listens at that endpoint, or a firewall rejects the connection.", "该端点上没有程序在监听，或者防火墙拒绝了连接。"),
	Advice:      text.Of("Check the endpoint in the file, and ask whoever runs that etcd to start it.", "请检查文件中的端点，并请该 etcd 的管理员启动它。"),
}
