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
		return msgNoClusterCA.With(h.Name)
	case f.c.Taken.After(certificate.NotAfter):
		return kubernetesAuthorityExpired(h, ca)
	case f.clockIsWrong(h):
		return setClockFirst(h)
	}
	return text.Text{}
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
			return msgOddServingCertificate.With(pair.Cert, h.Name)
		}
		sign.CA, sign.Out = action.Authority{Host: h.Name, Cert: pair.CA, Key: h.KeyOf(pair.CA)}, path.Join(f.memo(r), "certificate.pem")
		r.Do(h, sign, msgSignServingCertificate.With(path.Base(pair.Cert), text.List(names)))
		r.Do(h, action.InstallCertificate{TLSFile: f.tlsFile(r, h, pair.Cert), Signer: h.Name, Signed: sign.Out, CA: pair.CA, Key: pair.Key, Names: names},
			msgInstallServingCertificate.With(pair.Cert))
	}
	r.afterwards = append(r.afterwards, msgKeepSAN)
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
				return msgCannotRenew.With(intent.File, h.Name)
			case port < 0:
				port = h.APIServerPort()
			}
			r.Do(h, action.RenewWithKubeadm{TLSFile: f.tlsFile(r, h, intent.File), Kubeadm: h.ProgramPath("kubeadm"), CertDir: path.Dir(apiserver.ServingPair(h).CA)},
				msgRenew.With(intent.File, asideSuffix(f.Record.Number)))
			if port > 0 {
				ports = list.AppendNew(ports, port)
			}
		}
		if len(ports) > 0 {
			r.Do(h, action.EndComponents{Ports: ports}, msgEndComponents)
		}
		if slices.Contains(ports, h.APIServerPort()) && apiserver.Answers(h) == facts.Yes {
			r.Do(h, action.AwaitAPIServer{Address: apiserver.URL(h).Address()}, msgAwaitAPIServer.With(h.Name))
		}
	}
	return text.Text{}
})
