package diagnose

import (
	"regexp"
	"slices"
	"strings"

	"doctor/internal/facts"
	"doctor/internal/text"
)

// firstHosts stands for the cluster in a finding about the bastion.
func firstHosts(c *facts.Cluster) []*facts.Host {
	hosts := append(c.With(controlPlaneRole), c.Hosts...)
	return hosts[:min(len(hosts), 1)]
}

var _ = register(cause{
	id: "leftover.installer-state",
	wording: wording{
		title: text.Of("sealos remembers an earlier run", "sealos 还记着之前的一次运行"),
		explanation: text.Of("It goes by the state that it saved on this machine, not by the hosts. So it skips kubeadm init, and stops with \"cluster status is not ClusterSuccess\" or reports success without installing anything.",
			"它依据的是保存在本机上的状态，而不是主机的实际情况。因此它会跳过 kubeadm init，然后报 “cluster status is not ClusterSuccess”，或者什么都没装却报告成功。"),
		advice: text.Of("If the hosts hold nothing that you need, run sealos reset, or move the saved folder aside. Do not delete it: it may hold the only copy of the CA's keys.",
			"如果主机上没有需要保留的内容，请执行 sealos reset，或把保存状态的目录移到一旁。不要删除它：其中可能有 CA 私钥的唯一副本。"),
	},
	late:  true,
	after: []string{"net.cni-not-ready", "etcd.quorum-lost", "etcd.stopped", "apiserver.down"},
	check: func(c *facts.Cluster, ns *notes) {
		run, planes := c.SavedRun(), c.With(controlPlaneRole)
		if run.File == "" || len(planes) == 0 {
			return
		}
		blank := every(planes, func(h *facts.Host) bool {
			return h.Path(facts.KubeletConfigFile).Exists == facts.No && h.Path(facts.APIServerManifest).Exists == facts.No
		})
		ours := slices.ContainsFunc(c.Hosts, func(h *facts.Host) bool { return slices.Contains(run.Addresses, h.Address) })
		// While the fault that failed the run is still there, that is the thing to mend first.
		explained := slices.ContainsFunc(ns.all, func(n *note) bool { return n.severity == Error })
		var n *note
		switch {
		case !ours && len(run.Addresses) > 0:
			n = ns.on(firstHosts(c)...).as(anotherClustersState).warningIf(!blank).saw(nil, run.File, text.Of("lists the hosts %s", "其中的主机是 %s", text.List(run.Addresses)))
		case run.Phase != "ClusterSuccess":
			n = ns.on(firstHosts(c)...).warningIf(explained || c.ControlPlaneAnswers() || run.Phase == "ClusterInProcess" && !blank)
		case blank:
			n = ns.on(firstHosts(c)...)
		default:
			return
		}
		n.quote(nil, run.File, "phase: "+run.Phase)
		if blank {
			n.saw(planes[0], facts.APIServerManifest, text.Of("does not exist", "不存在"))
		}
	},
})

var anotherClustersState = wording{
	title:       text.Of("sealos has saved another cluster under this name", "sealos 用这个名字保存着另一个集群"),
	explanation: text.Of("It would take this file for a change to that cluster.", "它会把这个文件当作对那个集群的变更。"),
	advice:      text.Of("Give this cluster another name in metadata.name. Do not run sealos reset: it would destroy the other cluster.", "请在 metadata.name 中给本集群换一个名字。不要执行 sealos reset：那会销毁另一个集群。"),
}

var flaws = map[facts.Flaw]text.Text{
	facts.Empty:    text.Of("is empty (%d bytes)", "是空文件（%d 字节）"),
	facts.WebPage:  text.Of("is a web page of %d bytes", "是一个 %d 字节的网页"),
	facts.CutShort: text.Of("is cut short after %d bytes", "在 %d 字节处被截断"),
}

var kubernetesFolder = regexp.MustCompile(`/(v1\.\d+\.\d+)/\w+/kube(adm|let|ctl)$`)

var _ = register(cause{
	id: "installer.download-failed",
	wording: wording{
		title: text.Of("The installer could not download a program", "安装工具没能下载所需的程序"),
		explanation: text.Of("The download was cut short or replaced by an error page, or the installer does not know the version that the file asks for.",
			"下载被中断或被错误页面取代，或者安装工具不认识文件中指定的版本。"),
		advice: text.Of("Move the damaged file aside and download it again; in China, set KKZONE=cn first. Ask for a version that the installer lists (kk version --show-supported-k8s). Never skip the checksum.",
			"请把损坏的文件移走后重新下载；在中国大陆请先设置 KKZONE=cn。请使用安装工具支持的版本（kk version --show-supported-k8s）。绝不要跳过校验和检查。"),
	},
	check: func(c *facts.Cluster, ns *notes) {
		for _, h := range c.Examined() {
			for _, b := range where(h.Binaries(), func(b facts.Binary) bool { return b.Flaw != "" }) {
				ns.on(h).breaking(binaryEffect(h, b)).saw(h, b.Path, flaws[b.Flaw].With(b.Size))
			}
		}
		// KubeKey downloads everything before it installs anything.
		if slices.ContainsFunc(c.Hosts, func(h *facts.Host) bool { return h.Etcd.Startable() || h.ProgramPath("kubeadm") != "" }) {
			return
		}
		flawed, complaint := c.Downloads()
		for _, b := range flawed {
			if version := kubernetesFolder.FindStringSubmatch(b.Path); version == nil || c.Kubernetes.Version == "" || version[1] == c.Kubernetes.Version {
				ns.on(firstHosts(c)...).likelyIf(complaint.Text == "").saw(nil, b.Path, flaws[b.Flaw].With(b.Size))
			}
		}
		if complaint.Text != "" {
			ns.on(firstHosts(c)...).likely().setting(nil, complaint)
		}
	},
})

// templateSlip matches what only a template leaves: a variable that was not filled in, or was filled in twice.
var templateSlip = regexp.MustCompile(`<no value>|<nil>|\{\{.*\}\}|%!\w?\(|https?://:\d|https?://https?://|\.\w+:\d+:\d+`)

var (
	memberWithoutURL = regexp.MustCompile(`[^,]=(,|$)`)
	addressLine      = regexp.MustCompile(`^\s*(- +["']?https?://|(controlPlaneEndpoint|advertiseAddress|apiServerEndpoint|podSubnet|serviceSubnet|kubernetesVersion|imageRepository):)`)
)

var _ = register(cause{
	id: "installer.bug",
	wording: wording{
		title: text.Of("The installer generated a broken file", "安装工具生成了错误的文件"),
		explanation: text.Of("Your file is right, but what was made from it has a value that is empty, doubled or not filled in. Unless someone edited it, that is a defect of the installer.",
			"你的文件没有问题，但据此生成的文件中有的值为空、重复或没有被替换。如果没有人手动改过，这就是安装工具的缺陷。"),
		advice: text.Of("Use another release of the installer, and report both values with its version. A correction by hand lasts only until the installer writes the file again.",
			"请换用安装工具的其他版本，并把这两个值连同版本号一起反馈给它的维护者。手动修正只在安装工具重写该文件之前有效。"),
	},
	after: []string{"inventory"},
	check: func(c *facts.Cluster, ns *notes) {
		if ns.found(nil, "inventory.duplicate-host", "inventory.address-not-on-host", "inventory.wrong-interface") {
			return
		}
		for _, h := range c.Examined() {
			meant := text.Of("internal address %s", "内部地址 %s", h.ClusterAddress())
			for _, name := range []string{"initial-cluster", "initial-advertise-peer-urls", "advertise-client-urls"} {
				s := h.Etcd.Configured[name]
				if entries := strings.Split(s.Value, ","); templateSlip.MatchString(s.Value) || memberWithoutURL.MatchString(s.Value) || len(unique(entries)) < len(entries) {
					ns.on(h).breaking(etcdMember).warningIf(h.Etcd.Started).setting(h, s).saw(h, c.Source, meant)
				}
			}
			for line := range strings.Lines(h.File(facts.KubeadmConfigFile)) {
				if addressLine.MatchString(line) && templateSlip.MatchString(line) {
					ns.on(h).breaking().warningIf(nodeServes(h)).quote(h, facts.KubeadmConfigFile, strings.TrimSpace(line)).saw(h, c.Source, meant)
				}
			}
			if client := h.EtcdClient(); len(c.Etcd.Endpoints) == 0 && len(unique(client.Endpoints)) < len(client.Endpoints) {
				ns.on(h).warning().quote(h, client.Source, commas(client.Endpoints)).
					saw(nil, c.Source, text.Of("the etcd hosts are %s", "etcd 主机是 %s", text.List(facts.Names(c.With(etcdRole)))))
			}
		}
	},
})
