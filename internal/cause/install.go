package cause

import "doctor/internal/text"

// The causes that lie in the installer's file, the installer itself, and what an earlier run has left.
var (
	InventoryAddressNotOnHost = Define("inventory.address-not-on-host",
		text.Of("The file gives a host an address that it does not have", "文件中填写的地址不在该主机上"),
		text.Of("etcd and the API server must bind the internal address. A public, floating or NAT address can reach a host without being on any of its interfaces.",
			"etcd 和 API server 必须绑定内部地址。公网 IP、浮动 IP 或 NAT 地址虽然能连到主机，却不在它的任何网卡上。"),
		text.Of("Put the host's own private address in the file (KubeKey: internalAddress; Kubespray: ip). If the installer has already run, clean up first: its certificates, cached ones too, are for the wrong address.",
			"请在文件中填写主机自己的内网地址（KubeKey：internalAddress；Kubespray：ip）。如果安装工具已经运行过，请先清理：它的证书（包括缓存的）都是为错误的地址签发的。"))

	InventoryCIDROverlap = Define("inventory.cidr-overlap",
		text.Of("The pod or service range overlaps another network", "Pod 或 Service 网段与其他网络重叠"),
		text.Of("Once the network plugin starts, traffic for those addresses goes to the cluster instead, and hosts, resolvers or SSH itself can vanish.",
			"网络插件启动后，发往这些地址的流量会被引向集群内部，主机、DNS 服务器甚至 SSH 都可能因此连不上。"),
		text.Of("Choose ranges that nothing else uses (KubeKey: kubePodsCIDR, kubeServiceCIDR; Kubespray: kube_pods_subnet, kube_service_addresses; sealos: podSubnet, serviceSubnet). Do it before installing: afterwards it takes a reinstall.",
			"请选择没有被占用的网段（KubeKey：kubePodsCIDR、kubeServiceCIDR；Kubespray：kube_pods_subnet、kube_service_addresses；sealos：podSubnet、serviceSubnet）。请在安装之前修改：装好之后再改几乎等于重装。"))

	InventoryClusterDiffers = Define("inventory.cluster-differs",
		text.Of("The file asks for a change that the installer cannot make to the cluster", "文件要求的改动是安装工具无法对现有集群完成的"),
		text.Of("The endpoint, the kind of etcd and a node's role are fixed once installed. A run with others can stop what works.", "API 访问入口、etcd 的部署方式和节点的角色在安装后即已固定。用不同的设置再次运行，可能让正常工作的集群中断。"),
		text.Of("Do not run the installer with this file as it is.", "请不要直接用当前的文件运行安装工具。"))

	InventoryDuplicateHost = Define("inventory.duplicate-host",
		text.Of("Two hosts of the file cannot be told apart", "文件中有两台主机无法区分"),
		text.Of("Each host needs a machine, an address and a name of its own. Otherwise the second takes the place of the first, or cannot join.", "每台主机都必须有各自的机器、地址和名字。否则后一台会顶替前一台，或者无法加入集群。"),
		text.Of("Correct the entry. If the installer has already run with it, clean up first.", "请修正对应的条目。如果安装工具已经用它运行过，请先清理。"))

	InventoryEndpointMissing = Define("inventory.endpoint-missing",
		text.Of("Several control-plane hosts have no shared endpoint", "多台控制平面主机没有统一的访问入口"),
		text.Of("Without a load balancer, every node depends on the first of them. Older releases of KubeKey stop with \"You must set the value of the LB address\".",
			"没有负载均衡器时，所有节点都依赖第一台控制平面主机。较旧的 KubeKey 会报 “You must set the value of the LB address” 并停止。"),
		text.Of("Under controlPlaneEndpoint, set either internalLoadbalancer: haproxy or the address of your own load balancer. kube-vip needs a free address as well.",
			"请在 controlPlaneEndpoint 下设置 internalLoadbalancer: haproxy，或填写你自己的负载均衡器的 address，二选一。使用 kube-vip 时还需要填写一个空闲的 address。"))

	InventoryEtcdEvenMembers = Define("inventory.etcd-even-members",
		text.Of("etcd has an even number of members", "etcd 的成员数是偶数"),
		text.Of("etcd needs more than half of its members, so the last one adds risk and no safety: of two, neither may stop.",
			"etcd 需要超过半数的成员在线，所以多出的那个成员只会增加风险，不会提高可靠性：两个成员时，任何一个都不能停。"),
		text.Of("Use one, three or five etcd hosts. Never shrink a cluster that has data by editing files.", "请使用 1、3 或 5 台 etcd 主机。绝不要靠修改文件来缩减已有数据的集群。"))

	InventoryHostnameInvalid = Define("inventory.hostname-invalid",
		text.Of("A host's name is not valid for a node", "主机名不能用作节点名"),
		text.Of("A node's name has at most 63 lower-case letters, digits, dashes and dots. The kubelet lower-cases its name, after which the installer looks for a node that does not exist.",
			"节点名最多 63 个字符，只能包含小写字母、数字、连字符和点。kubelet 会把名字转成小写，之后安装工具就会去找一个不存在的节点。"),
		text.Of("Rename the host where the evidence shows the name: in the file, or with hostnamectl set-hostname.", "请在证据所示的位置改名：修改文件，或使用 hostnamectl set-hostname。"))

	InventoryWrongInterface = Define("inventory.wrong-interface",
		text.Of("A host advertises the address of the wrong network interface", "主机公布的是错误网卡上的地址"),
		text.Of("Unless told otherwise, the installer and kubeadm take the address of the default route. On a host with several interfaces that can be a NAT address, which the others cannot reach or have themselves.",
			"如果没有明确指定，安装工具和 kubeadm 会使用默认路由所在网卡的地址。在多网卡主机上，这可能是 NAT 地址：其他主机访问不到，或者它们自己也是这个地址。"),
		text.Of("Pin each host's address in the file (Kubespray: ip=, not behind a #; KubeKey: internalAddress; kubeadm: advertiseAddress and the kubelet's --node-ip). If the installer has already run, clean up first.",
			"请在文件中为每台主机明确指定地址（Kubespray：ip=，注意不要写在 # 后面；KubeKey：internalAddress；kubeadm：advertiseAddress 和 kubelet 的 --node-ip）。如果安装工具已经运行过，请先清理。"))

	LeftoverEtcdState = Define("leftover.etcd-state",
		text.Of("Part of an earlier etcd is still on the host", "主机上残留着之前的 etcd"),
		text.Of("The installer does not start from a clean host. KubeKey takes /etc/etcd.env alone as proof that etcd is installed, and then only waits for it; kubeadm refuses a data directory that is not empty.",
			"安装工具面对的不是干净的主机。KubeKey 只要看到 /etc/etcd.env 就认为 etcd 已安装，之后只会等待它；kubeadm 则会拒绝非空的数据目录。"),
		text.Of("If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here.",
			"如果不再需要之前的集群，请在这里列出的主机上停止 etcd，并把它的配置、服务文件、数据和证书一并移到一旁。"))

	LeftoverInstallerState = Define("leftover.installer-state",
		text.Of("sealos remembers an earlier run", "sealos 还记着之前的一次运行"),
		text.Of("It goes by the state that it saved on this machine, not by the hosts. So it skips kubeadm init, and stops with \"cluster status is not ClusterSuccess\" or reports success without installing anything.",
			"它依据的是保存在本机上的状态，而不是主机的实际情况。因此它会跳过 kubeadm init，然后报 “cluster status is not ClusterSuccess”，或者什么都没装却报告成功。"),
		text.Of("If the hosts hold nothing that you need, run sealos reset, or move the saved folder aside. Do not delete it: it may hold the only copy of the CA's keys.",
			"如果主机上没有需要保留的内容，请执行 sealos reset，或把保存状态的目录移到一旁。不要删除它：其中可能有 CA 私钥的唯一副本。"))

	LeftoverKubernetesState = Define("leftover.kubernetes-state",
		text.Of("A kubeadm init that never finished has left its files", "未完成的 kubeadm init 留下了文件"),
		text.Of("The installer takes them as proof of a working cluster. Run again, it skips kubeadm init and fails later, mostly at kubeadm token create. Whatever stopped the first attempt is a fault of its own.",
			"安装工具会把这些文件当作集群已装好的证据。重新运行时它会跳过 kubeadm init，然后在后面的步骤失败，多半是 kubeadm token create。导致第一次失败的原因是另一个独立的问题。"),
		text.Of("Mend the other faults, then run doctor cleanup, which moves these files aside, and install again. If that attempt wrote to etcd, cleanup asks for --destroy-cluster. Do not run a plain kubeadm reset: it can empty an etcd on the same host.",
			"请先解决其他问题，再运行 doctor cleanup 把这些文件移到一旁，然后重新安装。如果那次尝试已写入 etcd，cleanup 会要求加上 --destroy-cluster。不要直接执行 kubeadm reset：它可能清空同一主机上的 etcd。"))

	InstallerBug = Define("installer.bug",
		text.Of("The installer generated a broken file", "安装工具生成了错误的文件"),
		text.Of("Your file is right, but what was made from it has a value that is empty, doubled or not filled in. Unless someone edited it, that is a defect of the installer.",
			"你的文件没有问题，但据此生成的文件中有的值为空、重复或没有被替换。如果没有人手动改过，这就是安装工具的缺陷。"),
		text.Of("Use another release of the installer, and report both values with its version. A correction by hand lasts only until the installer writes the file again.",
			"请换用安装工具的其他版本，并把这两个值连同版本号一起反馈给它的维护者。手动修正只在安装工具重写该文件之前有效。"))

	InstallerUpgradeUnfinished = Define("installer.upgrade-unfinished",
		text.Of("An upgrade of Kubernetes is half done", "Kubernetes 的升级只完成了一半"),
		text.Of("Some of its programs have the new version, and others the old. That works for a while, but the next upgrade cannot start from here.", "一部分程序已是新版本，另一部分仍是旧版本。这种状态可以暂时运行，但无法在此基础上进行下一次升级。"),
		text.Of("Go forward, and do not reset any host.", "请继续升级，不要重置任何主机。"))

	InstallerUnsupported = Define("installer.unsupported",
		text.Of("The host has a Kubernetes that doctor does not support", "该主机上的 Kubernetes 不在 doctor 的支持范围内"),
		text.Of("k3s, RKE2, k0s and MicroK8s do not use kubeadm, and keep their data elsewhere. doctor cannot tell whether they work, and changes nothing on such a host.",
			"k3s、RKE2、k0s 和 MicroK8s 不使用 kubeadm，数据也存放在别处。doctor 无法判断它们是否正常，也不会改动这样的主机。"),
		text.Of("Use that distribution's own tools. To install with kubeadm instead, save its data and uninstall it first.",
			"请使用该发行版自己的工具。如果要改用 kubeadm 安装，请先备份其数据并将其卸载。"))

	InstallerDownloadFailed = Define("installer.download-failed",
		text.Of("The installer could not download a program", "安装工具没能下载所需的程序"),
		text.Of("The download was cut short or replaced by an error page, or the installer does not know the version that the file asks for.",
			"下载被中断或被错误页面取代，或者安装工具不认识文件中指定的版本。"),
		text.Of("Move the damaged file aside and download it again; in China, set KKZONE=cn first. Ask for a version that the installer lists (kk version --show-supported-k8s). Never skip the checksum.",
			"请把损坏的文件移走后重新下载；在中国大陆请先设置 KKZONE=cn。请使用安装工具支持的版本（kk version --show-supported-k8s）。绝不要跳过校验和检查。"))

	InventoryVersionUnsupported = Define("inventory.version-unsupported",
		text.Of("This installer cannot install the version of Kubernetes that the file asks for", "这个安装工具无法安装文件中指定的 Kubernetes 版本"),
		text.Of("An installer knows only the versions that it was released with, and stops at any other. That does not matter if its command line names another version, which wins over the file.",
			"安装工具只认识随它一起发布的那些版本，遇到其他版本就会停止。如果它的命令行另外指定了版本，则以命令行为准，不受此影响。"),
		text.Of("Get a release of the installer that knows the version, or ask for one that this release knows.", "请换用认识该版本的安装工具，或者改用当前安装工具认识的版本。"))

	AddOnKubeSphereFailed = Define("addon.kubesphere-failed",
		text.Of("KubeSphere's installer has failed", "KubeSphere 的安装程序执行失败"),
		text.Of("Its pod stays ready when a task fails, and KubeKey waits for it in vain.", "任务失败后它的 Pod 仍然保持就绪，KubeKey 会一直空等。"),
		text.Of("Put right what the task says. Then start it again: kubectl -n kubesphere-system rollout restart deployment ks-installer.",
			"请先解决该任务报告的问题，然后重新执行：kubectl -n kubesphere-system rollout restart deployment ks-installer。"))
)
