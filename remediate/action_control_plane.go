package remediate

import (
	"fmt"
	"path"
	"strings"
	"time"

	"doctor/internal/facts"
	"doctor/internal/shell"
	"doctor/internal/text"
)

// awaitAPIServer changes nothing. It keeps the next host's turn from coming too soon.
type awaitAPIServer struct {
	Address string `json:"address"`
}

var _ = named[awaitAPIServer]("await-api-server")

func (a awaitAPIServer) spec(host string) spec {
	// A server that turns strangers away is up too. Without curl, an open port has to do.
	healthy := shell.Format(`if command -v curl >/dev/null; then curl -q -gsk -m 3 -o /dev/null -w '%%{http_code}' %s | grep -qE '200|40[13]'; else ss -ltn | grep -q %s; fi`,
		"https://"+a.Address+"/healthz", a.Address[strings.LastIndex(a.Address, ":")+1:]+" ")
	return spec{risk: Low, command: healthy, retry: true, patience: 3 * time.Minute, verify: checks(host, healthy, text.Of("the API server is healthy", "API server 已恢复健康"))}
}

// copyKubeconfig puts admin.conf in a user's place. The key in it stays on the host.
type copyKubeconfig struct{ tlsFile }

var _ = named[copyKubeconfig]("copy-kubeconfig")

func (a copyKubeconfig) spec(host string) spec {
	return spec{
		risk: Low, undo: []action{restoreTLSFile(a)},
		command: shell.Script(a.replace("600", shell.Format(`cat %s >"$new"`, facts.AdminKubeconfig)), `chmod go-rwx "$file"`),
		guards: checks(host, shell.Format(`[ ! -L %[1]s ] && [ ! -L %[2]s ] && { [ ! -e %[1]s ] || [ "$(grep -c 'server:' %[1]s)" -le 1 ]; }`, a.Path, path.Dir(a.Path)),
			text.Of("%s is no link, and names no other cluster", "%s 不是链接，也不含其他集群", a.Path)),
		verify: checks(host, sameText(a.Path, facts.AdminKubeconfig), text.Of("%s equals admin.conf", "%s 与 admin.conf 一致", a.Path)),
	}
}

// renewWithKubeadm keeps the subject and the names, which kubeadm reads from the old certificate.
type renewWithKubeadm struct {
	tlsFile
	Kubeadm string `json:"kubeadm"`
	CertDir string `json:"certDir"`
}

var _ = named[renewWithKubeadm]("renew-with-kubeadm")

func (a renewWithKubeadm) spec(host string) spec {
	name := strings.TrimSuffix(path.Base(a.Path), ".crt")
	key := ""
	undo := []action{restoreTLSFile{a.tlsFile}}
	if name != path.Base(a.Path) {
		// kubeadm makes a new key too.
		keyFile := a.tlsFile
		keyFile.Path, keyFile.Memo = strings.TrimSuffix(a.Path, ".crt")+".key", a.Memo+"-key"
		key, undo = keyFile.keepCopy(), append(undo, restoreTLSFile{keyFile})
	}
	return spec{
		risk: Medium, undo: undo,
		// An empty kubeconfig keeps kubeadm from waiting for a cluster that it cannot use. Before 1.20 the command was in alpha.
		command: shell.Script(key, a.keepCopy(),
			shell.Format("%[1]s certs --help >/dev/null 2>&1 && stage= || stage=alpha", a.Kubeadm),
			shell.Format("%s $stage certs renew %s --cert-dir %s --kubeconfig /dev/null", a.Kubeadm, name, a.CertDir)),
		verify: checks(host, shell.Script(a.locate(), `[ -s "$file" ] && [ "$(cksum <"$file")" != "$(cksum <"$old")" ]`), text.Of("%s has been written anew", "%s 已重新生成", a.Path)),
	}
}

// endComponents ends the programs of Kubernetes that listen on the ports, and waits until they have gone.
type endComponents struct {
	Ports []int `json:"ports"`
}

var _ = named[endComponents]("end-components")

func (a endComponents) spec(host string) spec {
	var ports []string
	for _, port := range a.Ports {
		ports = append(ports, fmt.Sprint(port))
	}
	return spec{
		risk: Medium, patience: 2 * time.Minute,
		guards: checks(host, "systemctl is-active kubelet", text.Of("the kubelet runs, and will start them again", "kubelet 在运行，会重新启动它们")),
		command: shell.Script(
			shell.Format(`pids=$(ss -ltnp | grep -E %s | sed -n 's/.*"kube-[a-z-]*",\(pid=\)\{0,1\}\([0-9]*\).*/\2/p' | sort -u)`, ":("+strings.Join(ports, "|")+") "),
			`[ -z "$pids" ] || kill $pids`,
			// An API server waits a minute for its watches, and holds no data.
			`for pid in $pids; do for second in 1 2 3 4 5 6 7 8 9 10; do [ ! -d /proc/$pid ] || sleep 1; done; [ ! -d /proc/$pid ] || kill -9 $pid; done`),
	}
}
