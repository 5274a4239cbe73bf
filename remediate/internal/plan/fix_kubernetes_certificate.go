package plan

import (
	"path"
	"slices"

	"doctor/internal/facts"
	"doctor/internal/facts/apiserver"
	"doctor/internal/list"
	"doctor/internal/propose"
	"doctor/internal/text"
	"doctor/remediate/internal/action"
)

// signsForKubernetes says why the host cannot issue a certificate from the cluster's CA, if that is so.
func (f *fixer) signsForKubernetes(h *facts.Host) text.Text {
	ca := apiserver.ServingPair(h).CA
	switch certificate := h.Certificate(ca); {
	case certificate == nil || h.KeyOf(ca) == "":
		return text.Of("%s does not have the cluster's CA with its key, and doctor never makes a new CA. Issue the certificate where that key is.",
			"%s 上没有集群的 CA 及其私钥，而 doctor 从不新建 CA。请在存有该私钥的地方签发证书。", h.Name)
	case f.c.Taken.After(certificate.NotAfter):
		return kubernetesAuthorityExpired(h, ca)
	case f.clockIsWrong(h):
		return setClockFirst(h)
	}
	return text.Text{}
}

func kubernetesAuthorityExpired(h *facts.Host, ca string) text.Text {
	return text.Of("The CA itself, %s on %s, is out of date, and doctor never replaces a CA. Sign its certificate anew with the same key and subject, and put that on every host and in every kubeconfig.",
		"CA 本身（%[2]s 上的 %[1]s）已过期，而 doctor 从不替换 CA。请用同一私钥和主题重新签发 CA 证书，再放到每台主机和每个 kubeconfig 中。", ca, h.Name)
}

var _ = handle(clusterPhase, func(f *fixer, r *Repair, intents []propose.AddAPIServerName) text.Text {
	for _, h := range f.c.Hosts {
		var names []string
		for _, intent := range list.Where(intents, func(i propose.AddAPIServerName) bool { return i.Host == h.Name }) {
			names = list.AppendNew(names, intent.Name)
		}
		if len(names) == 0 {
			continue
		}
		pair := apiserver.ServingPair(h)
		sign := describeCertificate(h, pair, names)
		switch why := f.signsForKubernetes(h); {
		case !why.IsZero():
			return why
		case h.LacksOpenSSL():
			return installOpenSSL(h)
		case h.Trusts(pair.CA, h.Certificate(pair.Cert)) != facts.Yes || len(h.Found.Certificates[pair.Cert]) > 1 || slices.ContainsFunc(sign.Names, func(name string) bool { return !plainHost.MatchString(name) }):
			return text.Of("%s on %s is not one plain certificate from the cluster's CA. Have its issuer make it again.", "%[2]s 上的 %[1]s 不是由集群 CA 签发的单张普通证书。请让它的签发方重新签发。", pair.Cert, h.Name)
		}
		sign.CA, sign.Out = action.Authority{Host: h.Name, Cert: pair.CA, Key: h.KeyOf(pair.CA)}, path.Join(f.memo(r), "certificate.pem")
		r.Do(h, sign, text.Of("Sign a new %s with the cluster's own CA, for the old names and for %s.", "用集群自己的 CA 重新签发 %s，保留原有名称并加上 %s。", path.Base(pair.Cert), text.List(names)))
		r.Do(h, action.InstallCertificate{TLSFile: f.tlsFile(r, h, pair.Cert), Signer: h.Name, Signed: sign.Out, CA: pair.CA, Key: pair.Key, Names: names},
			text.Of("Check the new certificate and put it in %s. The API server takes it up without a restart.", "校验新证书并写入 %s。API server 无需重启即可加载它。", pair.Cert))
	}
	r.afterwards = append(r.afterwards, text.Of("Add the name to certSANs in the installer's file and in the ConfigMap kube-system/kubeadm-config, so that new control-plane hosts get it too.",
		"请把该名称加入安装工具配置文件和 ConfigMap kube-system/kubeadm-config 的 certSANs，以便新的控制平面主机也带上它。"))
	return text.Text{}
})

// kubeadmCertificates maps the files that kubeadm can renew to the port of the program that must then restart. -1 is the API server's.
var kubeadmCertificates = map[string]int{
	"/etc/kubernetes/pki/apiserver.crt": -1, "/etc/kubernetes/pki/apiserver-kubelet-client.crt": -1, "/etc/kubernetes/pki/front-proxy-client.crt": -1,
	"/etc/kubernetes/ssl/apiserver.crt": -1, "/etc/kubernetes/ssl/apiserver-kubelet-client.crt": -1, "/etc/kubernetes/ssl/front-proxy-client.crt": -1,
	facts.AdminKubeconfig: 0, "/etc/kubernetes/controller-manager.conf": 10257, "/etc/kubernetes/scheduler.conf": 10259,
}

var _ = handle(clusterPhase, func(f *fixer, r *Repair, intents []propose.RenewKubernetesCertificate) text.Text {
	for _, h := range f.c.Hosts {
		var ports []int
		for _, intent := range list.Where(list.AppendNew(nil, intents...), func(i propose.RenewKubernetesCertificate) bool { return i.Host == h.Name }) {
			port, renewable := kubeadmCertificates[intent.File]
			switch why, old := f.signsForKubernetes(h), h.Certificate(intent.File); {
			case !why.IsZero():
				return why
			case old != nil && old.IsCA:
				return kubernetesAuthorityExpired(h, intent.File)
			case !renewable || h.ProgramPath("kubeadm") == "" || intent.File == apiserver.ServingPair(h).Cert && h.Trusts(apiserver.ServingPair(h).CA, old) != facts.Yes:
				return text.Of("kubeadm cannot renew %s on %s. Have its issuer make it again.", "kubeadm 无法续期 %[2]s 上的 %[1]s。请让它的签发方重新签发。", intent.File, h.Name)
			case port < 0:
				port = h.APIServerPort()
			}
			r.Do(h, action.RenewWithKubeadm{TLSFile: f.tlsFile(r, h, intent.File), Kubeadm: h.ProgramPath("kubeadm"), CertDir: path.Dir(apiserver.ServingPair(h).CA)},
				text.Of("Renew %s for one year, from the same CA. The old file stays beside it as *%s.", "用同一个 CA 把 %s 续期一年。原文件保留在旁边，名称以 %s 结尾。", intent.File, asideSuffix(f.Record.Number)))
			if port > 0 {
				ports = list.AppendNew(ports, port)
			}
		}
		if len(ports) > 0 {
			r.Do(h, action.EndComponents{Ports: ports}, text.Of("End the programs that hold the old certificates. The kubelet starts them again.", "结束仍在使用旧证书的程序。kubelet 会重新启动它们。"))
		}
		if slices.Contains(ports, h.APIServerPort()) && apiserver.Answers(h) == facts.Yes {
			r.Do(h, action.AwaitAPIServer{Address: apiserver.URL(h).Address()}, text.Of("Wait until the API server on %s is healthy.", "等待 %s 上的 API server 恢复健康。", h.Name))
		}
	}
	return text.Text{}
})
