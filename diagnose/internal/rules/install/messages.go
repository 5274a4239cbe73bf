package install

import (
	"doctor/internal/cause"
	"doctor/internal/facts/machine"
	"doctor/internal/text"
)

// Of installer.go.
var (
	msgListsHosts        = text.Of("lists the hosts %s", "其中的主机是 %s")
	msgAbsent            = text.Of("does not exist", "不存在")
	anotherClustersState = cause.Wording{
		Title:       text.Of("sealos has saved another cluster under this name", "sealos 用这个名字保存着另一个集群"),
		Explanation: text.Of("It would take this file for a change to that cluster.", "它会把这个文件当作对那个集群的变更。"),
		Advice:      text.Of("Give this cluster another name in metadata.name. Do not run sealos reset: it would destroy the other cluster.", "请在 metadata.name 中给本集群换一个名字。不要执行 sealos reset：那会销毁另一个集群。"),
	}
	erasesFolder = cause.Define("installer.erases-folder",
		text.Of("The next run would delete a folder that holds files", "下一次安装会删除一个存有文件的目录"),
		text.Of("sealos removes its registry's data folder without asking, and links its own images there.", "sealos 会不经询问删除其镜像仓库的数据目录，再把自己的镜像链接到该位置。"),
		text.Of("Before you run sealos, move the folder away, or name a path that does not exist yet with registryData=PATH under spec.env.",
			"运行 sealos 之前，请先把该目录移走，或在 spec.env 中用 registryData=路径 指定一个尚不存在的路径。"))
	msgHasEntries = text.Of("is a folder, and not empty (entries: %d)", "是一个非空目录（条目数：%d）")

	flaws = map[machine.Flaw]text.Text{
		machine.Empty:    text.Of("is empty (%d bytes)", "是空文件（%d 字节）"),
		machine.WebPage:  text.Of("is a web page of %d bytes", "是一个 %d 字节的网页"),
		machine.CutShort: text.Of("is cut short after %d bytes", "在 %d 字节处被截断"),
	}
	msgInternalAddress = text.Of("internal address %s", "内部地址 %s")
	msgEtcdHosts       = text.Of("the etcd hosts are %s", "etcd 主机是 %s")
)

// Of inventory_hosts.go.
var (
	msgLeadsToMachine = text.Of("%s leads to the machine %s, with %s", "%s 连到的是机器 %s，地址为 %s")
	msgSameAddress    = text.Of("%s all have the internal address %s", "%s 的内部地址都是 %s")
	msgSameNodeName   = text.Of("%s all become the node %s", "%s 都会成为节点 %s")
	msgSameOn         = text.Of("is the same on %s", "在 %s 上完全相同")
	sameName          = cause.Wording{
		Title:       text.Of("Two hosts have the same name", "有两台主机同名"),
		Explanation: text.Of("A node goes by its host's name, in lower case. The second host to join is refused, or takes the first one's place.", "节点以小写的主机名为名。后加入的主机会被拒绝，或者顶替先加入的那台。"),
		Advice: text.Of("Give each its own name with hostnamectl set-hostname, and set preserve_hostname: true where cloud-init runs. A node that has joined must then join again.",
			"请用 hostnamectl set-hostname 给每台主机起不同的名字；使用 cloud-init 的主机还要设置 preserve_hostname: true。已加入的节点改名后需要重新加入。"),
	}
	addressConflict = cause.Wording{
		Title:       text.Of("Two hosts hold the same address", "有两台主机使用同一个地址"),
		Explanation: text.Of("Traffic for one of them reaches now the one, now the other.", "发往其中一台的流量，时而到达这一台，时而到达另一台。"),
		Advice:      text.Of("Take the address off the host that should not have it. A virtual IP must be an address that no host has for its own.", "请从不该使用该地址的主机上去掉它。虚拟 IP 必须是没有被任何主机占用的地址。"),
	}
	clonedMachines = cause.Wording{
		Title:       text.Of("Some hosts are clones with the same machine ID", "有些主机是克隆的，machine ID 相同"),
		Explanation: text.Of("DHCP may give them one address, and some network plugins derive the same MAC address on each.", "DHCP 可能给它们分配同一个地址，有些网络插件还会在它们上面生成相同的 MAC 地址。"),
		Advice:      text.Of("On all but one, empty /etc/machine-id, run systemd-machine-id-setup and reboot.", "除保留一台外，请在其余主机上清空 /etc/machine-id，执行 systemd-machine-id-setup，然后重启。"),
	}
	msgBetterName = text.Of("%s could be %s.", "%s 可以改为 %s。")
)

// Of inventory_layout.go.
var (
	msgEtcdCount           = text.Of("%d etcd hosts", "%d 台 etcd 主机")
	msgInstallerRefuses    = text.Of("Kubespray refuses such a file.", "Kubespray 会拒绝这样的文件。")
	msgNoEndpoint          = text.Of("has no controlPlaneEndpoint", "没有 controlPlaneEndpoint")
	msgYetToJoin           = text.Of("control-plane hosts that have yet to join: %s", "尚未加入的控制平面主机：%s")
	msgVIPWithoutAddress   = text.Of("kube-vip is chosen, but controlPlaneEndpoint has no address", "选择了 kube-vip，但 controlPlaneEndpoint 没有 address")
	msgNoBalancer          = text.Of("controlPlaneEndpoint has neither address nor internalLoadbalancer", "controlPlaneEndpoint 中既没有 address，也没有 internalLoadbalancer")
	foundedWithoutEndpoint = cause.Wording{
		Explanation: text.Of("The cluster was made without one, and kubeadm lets no further control-plane host join such a cluster.", "集群创建时没有设置它，而 kubeadm 不允许其他控制平面主机加入这样的集群。"),
		Advice: text.Of("Set controlPlaneEndpoint in the file, in the ConfigMap kubeadm-config, and among the names of the API server's certificate. If the cluster is still empty, it is easier to clean up and install again.",
			"请在文件、ConfigMap kubeadm-config 以及 API server 证书的名称列表中都加上 controlPlaneEndpoint。如果集群还是空的，清理后重新安装更简单。"),
	}
	twoEndpoints = cause.Wording{
		Title:       text.Of("The file asks for two load balancers", "文件中同时指定了两种负载均衡"),
		Explanation: text.Of("KubeKey takes either its own haproxy or an address. Given both, it installs nothing, yet exits as if it had succeeded.", "KubeKey 只接受内置的 haproxy 或 address 之一。两者都设置时，它什么也不安装，却像成功了一样退出。"),
	}
	msgRangesOverlap   = text.Of("the pod range %s overlaps the service range %s", "Pod 网段 %s 与 Service 网段 %s 重叠")
	msgHostInRange     = text.Of("the host's address %s lies in the range %s", "主机地址 %s 位于网段 %s 之内")
	msgRouteInRange    = text.Of("%s overlaps the range %s", "%s 与网段 %s 重叠")
	msgResolverInRange = text.Of("the resolver %s lies in the range %s", "DNS 服务器 %s 位于网段 %s 之内")
	msgHasItToo        = text.Of("has %s too", "也有地址 %s")
	msgReachesNoPort   = text.Of("reaches no port of %s", "连不上 %s 的任何端口")
	msgProbableAddress = text.Of("For %s that is probably %s.", "%s 的地址很可能应为 %s。")
)

// Of leftover_etcd.go.
var (
	msgHasObjects      = text.Of("holds Kubernetes objects", "含有 Kubernetes 对象")
	msgOnlyCopy        = text.Of("That data may be somebody's only copy of a cluster: do not delete it.", "这些数据可能是某个集群仅存的副本：不要删除。")
	msgUnitWithoutFile = text.Of("does not exist, but etcd.service does", "不存在，但 etcd.service 还在")
	msgNotInstalled    = text.Of("etcd is not installed", "未安装 etcd")
	msgFileWithoutUnit = text.Of("exists, but there is no etcd.service", "存在，但没有 etcd.service")
	msgWantsStaticPod  = text.Of("wants etcd as a static pod", "要求以静态 Pod 方式运行 etcd")
	msgNotAnEtcdHost   = text.Of("exists, but the host is not in the file's etcd group", "存在，但该主机不在文件的 etcd 组中")
)

// Of leftover_kubernetes.go.
var (
	msgForeignCertificate = text.Of("holds a certificate that the cluster's CA has not signed", "其中的证书不是集群 CA 签发的")
	fromAnotherCluster    = cause.Wording{
		Title:       text.Of("A host still has the files of another cluster", "主机上还留着另一个集群的文件"),
		Explanation: text.Of("They come from another CA, so this cluster rejects them, and kubeadm refuses to write over them.", "它们来自另一个 CA，所以本集群不接受它们，kubeadm 也拒绝覆盖它们。"),
		Advice: text.Of("If the other cluster is unwanted, run doctor cleanup --limit with this host, and add it again. On a control plane that works, only issue the file anew: move it aside and run kubeadm init phase kubeconfig.",
			"如果不再需要另一个集群，请用 doctor cleanup --limit 清理这台主机，再重新添加它。如果是仍在工作的控制平面，只需重新生成该文件：把它移走后执行 kubeadm init phase kubeconfig。"),
	}
	blocksNextInit = cause.Wording{
		Explanation: text.Of("The next kubeadm init will refuse to start because of them (FileAvailable, Port in use). Whatever stopped the first attempt is a fault of its own.",
			"下一次 kubeadm init 会因为它们而拒绝开始（FileAvailable、端口被占用）。导致第一次失败的原因是另一个独立的问题。"),
	}
	msgSkipsInit     = text.Of("exists, so the installer skips kubeadm init", "已存在，所以安装工具会跳过 kubeadm init")
	msgExists        = text.Of("exists", "已存在")
	msgNoManifest    = text.Of("does not exist, so no API server will ever answer", "不存在，所以不会有 API server 响应")
	msgNotPublished  = text.Of("is not published, which kubeadm init does near its end", "尚未发布，而这是 kubeadm init 临近结束时的步骤")
	msgNeverAccepted = text.Of("has never been given a certificate by an API server", "从未从 API server 获得过证书")
)

// Of ssh.go.
var (
	jumpFailed = cause.Wording{
		Title:  text.Of("The jump host cannot be used", "无法使用跳板机"),
		Advice: text.Of("Make the login to the jump host work first; the hosts behind it may be fine.", "请先解决跳板机的登录问题；它后面的主机可能并无故障。"),
	}
	noShell = cause.Wording{
		Title: text.Of("The login works, but no shell starts", "可以登录，但 shell 无法启动"),
		Advice: text.Of("Log in by hand and see what hangs or exits: an expired password, a login script, a home directory on a dead mount, or a host that is out of memory.",
			"请手动登录，看看是什么卡住或退出了：密码过期、登录脚本、家目录所在的挂载失效，或主机内存耗尽。"),
	}
	keyUnknown = cause.Wording{
		Title:       text.Of("The host's SSH key is not in known_hosts", "known_hosts 中没有该主机的 SSH 密钥"),
		Explanation: text.Of("The strict policy accepts only keys that are already known.", "strict 策略只接受已知的密钥。"),
		Advice:      text.Of("Log in once with ssh and check the fingerprint, or use --host-key-policy accept-new.", "请先用 ssh 登录一次并核对指纹，或使用 --host-key-policy accept-new。"),
	}
	keyRevoked = cause.Wording{
		Title:       text.Of("The host's SSH key is revoked", "主机的 SSH 密钥已被吊销"),
		Explanation: text.Of("known_hosts marks this key @revoked, so no password was sent.", "known_hosts 将此密钥标记为 @revoked，所以没有发送密码。"),
		Advice:      text.Of("Give the host new keys, and ask whoever revoked the old one why.", "请为主机生成新密钥，并向吊销旧密钥的人了解原因。"),
	}
)

var lostAPart = cause.Wording{
	Title:       text.Of("An etcd member has its data, but lacks a file that it starts from", "etcd 成员的数据还在，但缺少启动所需的文件"),
	Explanation: text.Of("It needs its unit or manifest, its settings, and the program that they name.", "它需要服务文件或清单、配置文件，以及其中指定的程序。"),
	Advice:      text.Of("Put back what is missing. Do not move or delete the data.", "请把缺少的文件恢复原位。不要移动或删除数据。"),
}

var (
	msgRunsUntilStopped = text.Of("It still runs, but could not be started again.", "它目前仍在运行，但一旦停止就无法再启动。")
	msgMistypedProgram  = text.Of("If the program's path is mistyped, systemctl cat etcd shows where it is set.", "如果是程序路径写错了，可用 systemctl cat etcd 查看它在哪里设置。")
)

// Of version.go.
var (
	msgSetVersion    = text.Of("For that, set %s to %s.", "为此，请把 %s 改为 %s。")
	msgKnowsVersions = text.Of("has checksums of %d versions for %s, from %s to %s, and none of %s", "有 %d 个版本的校验和（%s，从 %s 到 %s），其中没有 %s")
	msgKnowsMinors   = text.Of("has settings for %s to %s", "只有 %s 到 %s 的配置")
	msgNeedsAtLeast  = text.Of("the installer accepts nothing before %s", "安装工具不接受早于 %s 的版本")
)
var msgReplaceHost = text.Of("If it is gone for good, take it out of the file, list its replacement last in each group, and run doctor again before the installer.",
	"如果它已彻底损坏，请把它从文件中删除，把接替它的主机加到各分组的最后，并在运行安装工具之前再次运行 doctor。")

// Of inventory_cluster.go.
var (
	otherEndpoint = cause.Wording{
		Title: text.Of("The file names another endpoint than the cluster has", "文件中的 API 访问入口与集群实际使用的不同"),
		Explanation: text.Of("The nodes and the API server's certificate keep the old one, so new hosts cannot join. With a new name, the installer also takes the old one out of /etc/hosts, and every node loses the API server.",
			"各节点和 API server 的证书仍使用原来的入口，因此新主机无法加入。如果改了域名，安装工具还会把旧域名从 /etc/hosts 中删除，所有节点都会连不上 API server。"),
	}
	msgSetTo      = text.Of("Set %s to %v.", "请把 %s 改为 %v。")
	otherBalancer = cause.Wording{
		Title:       text.Of("The next run will send every node to another address", "下次运行会让所有节点改连另一个地址"),
		Explanation: text.Of("Unless a load balancer answers there, they all lose the API server. doctor has not tried it.", "如果那里没有负载均衡器应答，所有节点都会连不上 API server。doctor 没有测试过该地址。"),
	}
	msgTryBalancer = text.Of("Empty %s, or see on a node that this prints ok: curl -k %s", "请清空 %s，或在某个节点上确认此命令输出 ok：curl -k %s")
	otherEtcd      = cause.Wording{
		Title:       text.Of("The file asks for another kind of etcd than the cluster runs on", "文件中指定的 etcd 部署方式与集群实际使用的不同"),
		Explanation: text.Of("The installer moves no data. It would set up a second etcd on the same ports and directory, or leave a new control-plane host without a way to this one.", "安装工具不会迁移数据。它会在相同的端口和目录上再部署一个 etcd，或者让新的控制平面主机无法访问现有的 etcd。"),
	}
	msgSetBack     = text.Of("Set %s back to what the cluster was installed with.", "请把 %s 改回安装集群时的值。")
	promotedWorker = cause.Wording{
		Title: text.Of("The file lists a worker among the control plane", "文件把一个工作节点列入了控制平面"),
		Explanation: text.Of("The installer skips a host that has joined, so it gets no control plane. kk create cluster can also take the cluster for new, and reset its first host.",
			"安装工具会跳过已加入集群的主机，因此它不会得到控制平面。kk create cluster 还可能把集群当作新集群，从而重置第一台控制平面主机。"),
	}
	msgJoinAgain = text.Of("Take %s out of the control plane in %s. Or, to have it join again in that role, drain it and run: doctor cleanup --limit %s",
		"请在 %[2]s 中把 %[1]s 移出控制平面。如果要让它以该角色重新加入，请先排空该节点，再执行：doctor cleanup --limit %[3]s")
)
