package cause

import "doctor/internal/text"

// The causes that lie in the API server, and in joining it.
var (
	APIServerBadConfig = Define("apiserver.bad-config",
		text.Of("The API server's manifest is wrong", "API server 的清单有误"),
		text.Of("An argument is rejected, or names a file that is not there or not mounted into the pod. etcd is not at fault.", "某个参数不被接受，或者它指定的文件不存在、没有挂载进 Pod。问题不在 etcd。"),
		text.Of("Correct /etc/kubernetes/manifests/kube-apiserver.yaml, and the installer's file too if the argument comes from there. If the pod has not come back in a minute, restart the kubelet. Keep backups outside that directory.",
			"请修正 /etc/kubernetes/manifests/kube-apiserver.yaml；如果该参数来自安装工具的配置文件，也要一并修改。如果一分钟后 Pod 仍未恢复，请重启 kubelet。备份文件不要放在该目录中。"))

	APIServerDown = Define("apiserver.down",
		text.Of("The API server does not answer", "API server 没有响应"),
		text.Of("kubeadm has written its manifest, but it does not run or keeps exiting. The installer only sees a time-out, or a refusal on port 6443.",
			"kubeadm 已经写好了它的清单，但它没有运行或在反复退出。安装工具只会看到超时，或 6443 端口拒绝连接。"),
		text.Of("Mend what causes it. If doctor names nothing, read its log: crictl logs $(crictl ps -a -q --name kube-apiserver | head -n 1). After many failures the kubelet waits up to five minutes before it tries again; systemctl restart kubelet cuts that short.",
			"请先解决引起它的问题。如果 doctor 没有指出原因，请查看它的日志：crictl logs $(crictl ps -a -q --name kube-apiserver | head -n 1)。多次失败后，kubelet 最长会等待五分钟才再次尝试；执行 systemctl restart kubelet 可让它立即重试。"))

	APIServerEtcdEndpoints = Define("apiserver.etcd-endpoints",
		text.Of("The API server knows no etcd member that runs", "API server 配置的 etcd 地址都不可用"),
		text.Of("etcd has a quorum, but --etcd-servers lists only members that are down or gone. So one host's failure takes the API server with it.",
			"etcd 仍有法定多数，但 --etcd-servers 中只列出了已停止或已不存在的成员。因此一台主机的故障就会连累 API server。"),
		text.Of("List every member in --etcd-servers, in /etc/kubernetes/manifests/kube-apiserver.yaml, on one control-plane host at a time.",
			"请在 /etc/kubernetes/manifests/kube-apiserver.yaml 的 --etcd-servers 中列出所有成员，每次只改一台控制平面主机。"))

	JoinTokenInvalid = Define("join.token-invalid",
		text.Of("The token for joining is not valid", "用于加入集群的令牌无效"),
		text.Of("The API server answers, but it does not know the token: it has expired (after 24 hours by default), or is from an earlier cluster. kubeadm says \"could not find a JWS signature\".",
			"API server 有响应，但它不认识这个令牌：令牌已过期（默认 24 小时），或者属于之前的集群。kubeadm 会报 “could not find a JWS signature”。"),
		text.Of("Make a new one on a control-plane host (kubeadm token create --print-join-command), or run the installer again, which does so itself.",
			"请在控制平面主机上生成新令牌（kubeadm token create --print-join-command），或重新运行安装工具，它会自行生成。"))
)
