package lab

import (
	"fmt"
	"strings"
)

const (
	podCertDir  = "/etc/kubernetes/pki/etcd"
	podManifest = "/etc/kubernetes/manifests/etcd.yaml"
)

// A pod stays down only while its kubelet does. Removing the dead container spares the kubelet's back-off.
const (
	killPod = `systemctl stop kubelet
for id in $(crictl ps -aq --name '^etcd$'); do crictl stop -t 0 "$id" || true; crictl rm -f "$id" || true; done >/dev/null 2>&1
for pid in $(pgrep -x etcd); do kill -9 "$pid" || true; while [ -e "/proc/$pid" ]; do sleep 0.1; done; done`
	startPod = "systemctl start kubelet"
)

const standaloneKubelet = kubeletSettings + `staticPodPath: /etc/kubernetes/manifests
fileCheckFrequency: 1s
containerRuntimeEndpoint: ` + criSocket + `
authentication: {webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
`

// InstallEtcdPods runs etcd on every host as kubeadm's static pod, under a kubelet that has no API server.
// That costs a fraction of a control plane. Stop and Start act on the kubelet too, and only SetOption changes a setting.
func (l *Lab) InstallEtcdPods() *EtcdCluster {
	l.t.Helper()
	l.need("etcd-3.5", "images")
	l.KubeKey(Inventory{EtcdType: "kubeadm"})
	e := &EtcdCluster{Etcd: l.completeEtcd(Etcd{}), lab: l, pods: true}
	l.etcd = e
	e.Members.InstallKubernetes(Kubernetes{Stacked: true, Images: NoImages})
	first := e.Members[0]
	first.Sh("kubeadm init phase certs etcd-ca --config=" + KubeadmConfig)
	files := []file{
		{podCertDir + "/ca.crt", first.ReadFile(podCertDir+"/ca.crt") + "\n", 0o644},
		{podCertDir + "/ca.key", first.ReadFile(podCertDir+"/ca.key") + "\n", 0o600},
		{"/var/lib/kubelet/config.yaml", standaloneKubelet, 0o644},
		{"/etc/default/kubelet", "KUBELET_KUBECONFIG_ARGS=\n", 0o644},
	}
	e.Members.Each(func(h *Host) {
		h.install(files, `for name in etcd pause; do ctr -n k8s.io images import /opt/lab/images/$name.tar; done
for phase in 'certs etcd-server' 'certs etcd-peer' 'certs etcd-healthcheck-client' 'etcd local'; do
	kubeadm init phase $phase --config=`+KubeadmConfig+`
done`)
		setPodFlag(h, "initial-cluster", e.InitialCluster())
	})
	e.Start()
	e.WaitHealthy()
	return e
}

// setPodFlag replaces a flag in the manifest, or removes it if the value is empty.
func setPodFlag(h *Host, flag, value string) {
	h.lab.t.Helper()
	var edited strings.Builder
	for line := range strings.Lines(h.ReadFile(podManifest) + "\n") {
		if !strings.Contains(line, "- --"+flag+"=") {
			edited.WriteString(line)
		}
		if strings.TrimSpace(line) == "- etcd" && value != "" {
			edited.WriteString(strings.Replace(line, "etcd", fmt.Sprintf("--%s=%s", flag, value), 1))
		}
	}
	h.WriteFile(podManifest, edited.String(), 0o600)
}
