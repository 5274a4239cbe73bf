package cause

import "doctor/internal/text"

// The causes that lie in the network.
var (
	NetCNINotReady = Define("net.cni-not-ready",
		text.Of("The node has no working network plugin", "节点上没有可用的网络插件"),
		text.Of("It stays NotReady, and only pods on the host's own network start.", "节点会一直处于 NotReady 状态，只有使用主机网络的 Pod 能启动。"),
		text.Of("See with kubectl get pods -A -o wide whether the plugin (Calico, Flannel, Cilium) is installed and why its pod on this node fails. With sealos it is a cluster image of its own.",
			"请用 kubectl get pods -A -o wide 查看网络插件（Calico、Flannel、Cilium）是否已安装，以及它在该节点上的 Pod 为何失败。使用 sealos 时，网络插件是一个单独的集群镜像。"))

	NetDNS = Define("net.dns",
		text.Of("The host's DNS server does not work", "主机的 DNS 服务器不可用"),
		text.Of("The registry's name cannot be looked up, so no image can be pulled.", "无法解析镜像仓库的域名，因此拉取不了任何镜像。"),
		text.Of("Set a DNS server that works, in whatever manages /etc/resolv.conf: NetworkManager, netplan or systemd-resolved. An edit of the file itself may not last.",
			"请在管理 /etc/resolv.conf 的工具（NetworkManager、netplan 或 systemd-resolved）中设置可用的 DNS 服务器。直接修改该文件可能会被覆盖。"))

	NetFirewallAPIServer = Define("net.firewall-apiserver",
		text.Of("A firewall blocks the API server's port", "防火墙拦截了 API server 的端口"),
		text.Of("Every node must reach the API server (port 6443), or its join times out. A firewall that was only stopped comes back at the next boot.",
			"每个节点都必须能访问 API server（6443 端口），否则加入集群会超时。只停止而未禁用的防火墙会在下次开机时恢复。"),
		text.Of("Allow the port from the cluster's hosts and its load balancer only, in the firewall that blocks it. There is no need to turn it off.",
			"请在拦截它的防火墙中，只对集群内的主机和负载均衡器放行该端口。不需要关闭防火墙。"))

	NetFirewallEtcd = Define("net.firewall-etcd",
		text.Of("A firewall blocks etcd's ports", "防火墙拦截了 etcd 的端口"),
		text.Of("The members must reach each other on the peer port (2380), and the control plane must reach them on the client port (2379).",
			"各成员之间必须能通过 peer 端口（2380）互通，控制平面必须能通过客户端端口（2379）访问它们。"),
		text.Of("Allow both ports from the cluster's hosts only, in the firewall that blocks them. There is no need to turn it off.",
			"请在拦截它们的防火墙中，只对集群内的主机放行这两个端口。不需要关闭防火墙。"))

	NetFirewallKubelet = Define("net.firewall-kubelet",
		text.Of("A firewall blocks the kubelet's port", "防火墙拦截了 kubelet 的端口"),
		text.Of("The node can be Ready all the same, but the API server cannot reach it on port 10250, so kubectl logs, kubectl exec and metrics fail.",
			"节点仍可能是 Ready 状态，但 API server 连不上它的 10250 端口，因此 kubectl logs、kubectl exec 和监控指标都会失败。"),
		text.Of("Allow the port from the cluster's hosts only, in the firewall that blocks it. Do not open the kubelet's read-only port instead.",
			"请在拦截它的防火墙中，只对集群内的主机放行该端口。不要改为开放 kubelet 的只读端口。"))

	NetHostsEntryMissing = Define("net.hosts-entry-missing",
		text.Of("The installer's line in /etc/hosts is gone or wrong", "安装工具写入 /etc/hosts 的记录丢失或有误"),
		text.Of("Nodes find the API server under a name that only /etc/hosts knows. Without the right line, kubeadm, kubectl and the kubelet cannot reach it, although it may be healthy.",
			"节点通过一个只记录在 /etc/hosts 中的域名来访问 API server。这条记录不对，即使 API server 是健康的，kubeadm、kubectl 和 kubelet 也连不上它。"),
		text.Of("Put the line back. If it vanished at a reboot, set manage_etc_hosts: false in /etc/cloud/cloud.cfg, or the next boot takes it away again.",
			"请恢复这条记录。如果它是重启后消失的，请在 /etc/cloud/cloud.cfg 中设置 manage_etc_hosts: false，否则下次开机还会丢失。"))

	NetKubeVIPRBAC = Define("net.kube-vip-rbac",
		text.Of("kube-vip is not allowed to take the virtual address", "kube-vip 没有权限接管虚拟地址"),
		text.Of("From Kubernetes 1.29, admin.conf has no rights until kubeadm init has ended. kube-vip needs them to bring up the address for which kubeadm init waits.",
			"从 Kubernetes 1.29 起，admin.conf 在 kubeadm init 结束之前没有任何权限。而 kube-vip 需要这些权限才能启用 kubeadm init 正在等待的那个地址。"),
		text.Of("Use a newer installer. Or, on the first control-plane host, make the hostPath in kube-vip's manifest /etc/kubernetes/super-admin.conf while kubeadm init runs, and change it back afterwards.",
			"请使用更新版本的安装工具。或者在第一台控制平面主机上，于 kubeadm init 期间把 kube-vip 清单中的 hostPath 改为 /etc/kubernetes/super-admin.conf，完成后再改回来。"))

	NetLoadBalancerDown = Define("net.load-balancer-down",
		text.Of("The API server is healthy, but its endpoint does not lead there", "API server 是健康的，但通过入口地址访问不到它"),
		text.Of("kubeadm, kubectl and the kubelets use the endpoint, not the API server's own address. Nobody holds that address, or the load balancer behind it is down.",
			"kubeadm、kubectl 和 kubelet 使用的是入口地址，而不是 API server 自己的地址。要么没有机器持有该地址，要么它背后的负载均衡器不可用。"),
		text.Of("Start the balancer (haproxy, nginx, keepalived, kube-vip or lvscare) and let it pass TCP to every control-plane host. Some cloud balancers cannot be reached from their own back ends. With no balancer, take the endpoint's address out of the file.",
			"请启动负载均衡器（haproxy、nginx、keepalived、kube-vip 或 lvscare），并让它以 TCP 方式转发到每台控制平面主机。有些云负载均衡不允许后端主机访问它自己。如果没有负载均衡器，请从文件中删掉入口地址。"))

	NetLocalhostUnresolved = Define("net.localhost-unresolved",
		text.Of("The name localhost does not lead to the host itself", "localhost 没有解析到本机"),
		text.Of("kubeadm, health checks and local load balancers use that name. It is not in /etc/hosts as it should be, so they fail, or reach another machine.",
			"kubeadm、健康检查和本地负载均衡器都会用到这个名字。/etc/hosts 中没有正确的记录，它们就会失败，或者连到别的机器上。"),
		text.Of("Put the line \"127.0.0.1 localhost\" in /etc/hosts, and take that name off any line with another host's address.",
			"请在 /etc/hosts 中加入 “127.0.0.1 localhost” 一行，并从其他主机地址所在的行中去掉这个名字。"))

	NetLoopbackBroken = Define("net.loopback-broken",
		text.Of("TCP to 127.0.0.1 does not work", "到 127.0.0.1 的 TCP 连接不通"),
		text.Of("The API server reaches etcd, and kubeadm the kubelet, over loopback. They time out although nothing is wrong with either, so leave etcd alone.",
			"API server 访问 etcd、kubeadm 访问 kubelet 都要经过回环地址。它们本身没有问题却会超时，所以不要动 etcd。"),
		text.Of("Make loopback work, then run the installer again.", "请先让回环地址恢复正常，再重新运行安装工具。"))

	NetMTU = Define("net.mtu",
		text.Of("Large packets are lost between the hosts", "主机之间的大数据包被丢弃"),
		text.Of("Connections open and small packets pass, but the TLS handshake needs full-size ones and hangs. The interfaces' MTU is larger than the network carries, as with a tunnel or a VPN.",
			"连接可以建立，小包也能通过，但 TLS 握手需要满长度的数据包，于是卡住。网卡的 MTU 大于网络实际能承载的大小，隧道或 VPN 中常见这种情况。"),
		text.Of("Lower the MTU on every host to what the network carries, in the hosts' network configuration. Do it from a console: a change of MTU can cut your SSH connection.",
			"请在各主机的网络配置中把 MTU 调低到网络能承载的大小。请在控制台上操作：修改 MTU 可能会断开你的 SSH 连接。"))

	NetNoRoute = Define("net.no-route",
		text.Of("The hosts have no route to each other", "主机之间没有路由"),
		text.Of("doctor reaches both, but no packet gets from one to the other's cluster address, on any port.", "doctor 能连上两端，但任何端口的数据包都无法从一端到达另一端的集群地址。"),
		text.Of("Add the route, or put the hosts on one network, in their network configuration so that it outlives a reboot.",
			"请添加路由，或把主机放到同一网络中；要写入网络配置，以便重启后仍然有效。"))

	NetProxy = Define("net.proxy",
		text.Of("A proxy gets the cluster's own traffic", "集群内部的流量被发给了代理"),
		text.Of("HTTPS_PROXY is set, and NO_PROXY does not cover the cluster. Requests for etcd and the API server go to a proxy that mostly cannot reach them, and time out or are refused.",
			"设置了 HTTPS_PROXY，但 NO_PROXY 没有涵盖集群。发往 etcd 和 API server 的请求会被送到代理，而代理通常访问不到它们，于是超时或被拒绝。"),
		text.Of("Keep the proxy if pulls need it. Set both NO_PROXY and no_proxy in each place shown, then log in again or restart the service. A pattern such as 10.* does not work: use a range.",
			"如果拉取镜像需要代理，可以保留。请在所示的每个位置同时设置 NO_PROXY 和 no_proxy，然后重新登录或重启服务。10.* 这样的写法无效，请使用网段。"))
)
