package cause

import "doctor/internal/text"

// The causes that lie in certificates.
var (
	PKIAPIServerSANMissing = Define("pki.apiserver-san-missing",
		text.Of("The API server's certificate lacks the endpoint's name", "API server 的证书中缺少入口的域名或地址"),
		text.Of("The API server is reached, but its certificate was made for other names, so every client that uses this one rejects it. A certSANs list of your own may have replaced the installer's.",
			"能连上 API server，但它的证书是为别的名称签发的，所以使用这个名称的客户端都会拒绝它。可能是自定义的 certSANs 列表替换了安装工具的默认值。"),
		text.Of("Issue it again from the same CA with the old names and the new, one host at a time, and add the name to certSANs. kubeadm makes it last one year, even where sealos gave 99.",
			"请用同一个 CA 逐台重新签发，保留原有名称并加上新的，同时把该名称加入 certSANs。注意 kubeadm 签发的有效期只有一年，即使 sealos 原先给的是 99 年。"))

	PKIEtcdCAMismatch = Define("pki.etcd-ca-mismatch",
		text.Of("etcd's certificates come from different CAs", "etcd 的证书来自不同的 CA"),
		text.Of("The hosts reject each other's certificates. The CAs can have the same name; their keys differ. Mostly a host kept its files from an earlier install, or the CA was made anew.",
			"各主机互相拒绝对方的证书。这些 CA 可能同名，但密钥不同。多半是某台主机保留了之前安装的文件，或 CA 被重新生成过。"),
		text.Of("Keep the CA that the running majority trusts. Give the odd hosts that CA's certificate and new certificates signed by it, then restart their etcd.",
			"保留运行中的多数成员所信任的 CA。把该 CA 的证书以及由它新签发的证书放到不一致的主机上，然后重启这些主机的 etcd。"))

	PKIEtcdSANMissing = Define("pki.etcd-san-missing",
		text.Of("An etcd certificate lacks the member's address", "etcd 证书中缺少该成员的地址"),
		text.Of("The CA is right, but the certificate was made for other addresses, so whoever dials this one rejects it. KubeKey reuses cached certificates even after an address has changed.",
			"CA 没有问题，但证书是为别的地址签发的，所以连接这个地址的一方会拒绝它。即使地址已经改变，KubeKey 也会沿用缓存的证书。"),
		text.Of("Issue the certificate again from the same CA, with the address, and restart the members one at a time.", "请用同一个 CA 重新签发包含该地址的证书，然后逐个重启成员。"))

	PKIExpired = Define("pki.expired",
		text.Of("A certificate has expired", "证书已过期"),
		text.Of("Every new connection that uses it is rejected. Open ones keep working, so the fault often shows only after a restart.", "所有使用它的新连接都会被拒绝。已建立的连接不受影响，所以问题常在重启之后才暴露。"),
		text.Of("Back it up, issue it again from the same CA, and restart what uses it. kubeadm certs renew does not cover an etcd that runs outside Kubernetes. Do not turn the clock back.",
			"先备份，再用同一个 CA 重新签发，然后重启使用它的组件。kubeadm certs renew 不包括在 Kubernetes 之外运行的 etcd。不要把时钟往回调。"))

	PKIFileMissing = Define("pki.file-missing",
		text.Of("A certificate or key file is missing", "缺少证书或密钥文件"),
		text.Of("A setting names a file that is absent, empty or holds no certificate. The names contain the host's name, so renaming a host in the file can do this.",
			"配置中指定的文件不存在、为空或不含证书。这些文件名里带有主机名，所以在文件中给主机改名也会导致此问题。"),
		text.Of("Copy the file from another host of the cluster, or issue it again from the same CA. Do not make a new CA.",
			"请从集群的其他主机复制该文件，或用同一个 CA 重新签发。不要新建 CA。"))

	PKIKubeconfigStale = Define("pki.kubeconfig-stale",
		text.Of("kubectl's kubeconfig is out of date", "kubectl 使用的 kubeconfig 已过时"),
		text.Of("It is a copy from before the cluster was made anew or its certificates were renewed, so kubectl says \"unknown authority\" or \"Unauthorized\". The cluster is not at fault.",
			"它是重建集群或更新证书之前的副本，所以 kubectl 会报 “unknown authority” 或 “Unauthorized”。问题不在集群。"),
		text.Of("Keep the old file, and copy /etc/kubernetes/admin.conf over it. If it also holds other clusters, replace only this one's entries.",
			"请备份旧文件，再用 /etc/kubernetes/admin.conf 覆盖它。如果其中还有其他集群的配置，只替换本集群的条目。"))

	PKIKubeletClientExpired = Define("pki.kubelet-client-expired",
		text.Of("The kubelet's client certificate has expired", "kubelet 的客户端证书已过期"),
		text.Of("The kubelet renews it only while it is still valid, so a host that was off for long is locked out. kubeadm certs check-expiration does not show this one.",
			"kubelet 只能在证书仍有效时自动续期，所以长时间关机的主机会被拒之门外。kubeadm certs check-expiration 不会显示这张证书。"),
		text.Of("On a control-plane host run: kubeadm kubeconfig user --org system:nodes --client-name system:node:NAME. On the node, move /etc/kubernetes/kubelet.conf and /var/lib/kubelet/pki/kubelet-client-* aside, save that output as kubelet.conf, and restart the kubelet.",
			"请在控制平面主机上执行：kubeadm kubeconfig user --org system:nodes --client-name system:node:节点名。然后在该节点上把 /etc/kubernetes/kubelet.conf 和 /var/lib/kubelet/pki/kubelet-client-* 移走，把上面的输出保存为 kubelet.conf，再重启 kubelet。"))

	PKINotYetValid = Define("pki.not-yet-valid",
		text.Of("A certificate is not valid yet", "证书尚未生效"),
		text.Of("Its start lies in the future. Either the host that checks it is behind, or the machine that made it was ahead.", "它的生效时间还没到。要么是校验它的主机时钟慢了，要么是签发它的机器当时时钟快了。"),
		text.Of("Set every clock right first, this machine's too. Then wait until that moment, or issue the certificate again.", "请先校准所有时钟，包括本机。然后等到生效时间，或重新签发证书。"))
)
