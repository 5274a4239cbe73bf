package explain

const cannotSpawn = "Failed at step EXEC|Failed to locate executable"

const kubeletExits = "kubelet[|kubelet:|run kubelet|kubelet flag|kubelet config|kubelet feature|KubeletConfiguration|server.go"

var nodeRules = []rule{
	{causes: "runtime.bad-config", weight: pin, says: "failed to load TOML|mirrors` cannot be set when|invalid plugin config|invalid disabled plugin URI|invalid plugin key URI|unable to configure the Docker daemon with file|" +
		"no corresponding runtime configured|failed to load plugin io.containerd.grpc.v1.cri|failed to load plugin io.containerd.cri.v1|failed to unmarshal TOML|" +
		"specified both as a flag and in the configuration file|containerd: unsupported config version"},
	{causes: "runtime.cri-disabled", weight: pin, says: `disabled_plugins = ["cri"|disabled_plugins = ["io.containerd.grpc.v1.cri"`, after: "unknown service runtime"},
	{causes: "runtime.version-unsupported runtime.cri-disabled", weight: pin, says: "unknown service runtime.v1.", not: "v1alpha2",
		after: "containerd.io 1.2|containerd.io 1.3|containerd.io 1.4|containerd.io 1.5|containerd 1.4|containerd 1.5|containerd v1.4|containerd v1.5|containerd://1.4|containerd://1.5|cri-dockerd.sock"},
	{causes: "runtime.cri-disabled runtime.bad-config runtime.version-unsupported", weight: pin, says: "unknown service runtime.v1", apart: apartRuntime},
	{causes: "runtime.version-unsupported runtime.cri-disabled", weight: lead, says: "CRI v1 runtime API is not implemented|CRI v1 image API is not implemented", apart: apartRuntime},
	{causes: "runtime.version-unsupported", weight: pin, says: "Minimum supported API version is|docker API version is older than|Maximum supported API version is|unsupported docker version|[ERROR ContainerRuntimeVersion]|Id or size of image"},
	{causes: "runtime.library-mismatch", weight: pin, says: "undefined symbol:|error while loading shared libraries|version `GLIBC_2|symbol lookup error"},
	{causes: "runtime.library-mismatch", weight: pin, says: "runc did not terminate successfully: exit status 127"},
	{causes: "runtime.cgroup-driver", weight: pin, says: "misconfiguration: kubelet cgroup driver|is different from docker cgroup driver|expected cgroupsPath to be of format|cgroup-parent for systemd cgroup should be a valid slice|did not receive slice as parent|received systemd slice as parent"},
	{causes: "host.swap-on", weight: pin, says: "running with swap on is not supported|[ERROR Swap]"},
	{causes: "host.cpu-low", weight: pin, says: "[ERROR NumCPU]|the number of available CPUs"},
	{causes: "host.memory-low", weight: pin, says: "[ERROR Mem]|MB) is less than the minimum|Out of memory: Kill|invoked oom-killer|System OOM encountered|cannot allocate memory|runtime: out of memory|killed by the OOM killer|Failed with result 'oom-kill'"},
	{causes: "host.memory-low", weight: lead, says: "OOMKilled|low on resource: memory|exit code 137|Exit Code: 137|Exited (137)|exitCode=137"},
	{causes: "host.kernel-setting", weight: pin, says: "[ERROR FileContent--proc-sys|contents are not set to 1|invalid kernel flag|Module br_netfilter not found|cannot stat /proc/sys/net/bridge|bridge-nf-call-iptables does not exist"},
	{causes: "host.kernel-setting", weight: lead, says: "open /proc/sys/", and: "Failed to start ContainerManager"},
	{causes: "host.kernel-setting", weight: lead, says: "modprobe: FATAL: Module", and: "Module ip_vs|Module overlay|Module nf_conntrack not", in: "fatal: [|(item="},
	{causes: "host.kernel-setting", weight: lead, says: "Could not get ipvs family information", after: "run ipvs once failed|sealctl ipvs|Executing pipeline"},
	{causes: "host.cgroup-unsupported", weight: pin, says: "missing required cgroups|missing cgroups:|CGROUPS_MEMORY: missing|CGROUPS_CPU: missing|CGROUPS_CPUSET: missing|CGROUPS_PIDS: missing|not run on a host using cgroup v1|" +
		"Cgroup subsystem not mounted|mountpoint for cpu not found|cgroup mountpoint does not exist|unsupported kernel release|is unsupported. Recommended LTS version|is unsupported. Supported LTS versions|failed to find subsystem mount for required subsystem"},
	{causes: "host.cgroup-unsupported", weight: pin, says: "cgroups v1 support|cgroup v1 support", and: "[ERROR"},
	{causes: "host.cgroup-unsupported", weight: lead, says: "has some missing controllers|Cannot set property TasksAccounting|unexpected kernel config"},
	{causes: "host.cgroup-unsupported runtime.cgroup-driver", weight: symptom, says: "root container [kubepods] doesn't exist", apart: apartKubelet},
	{causes: "host.cgroup-unsupported host.kernel-setting", weight: vague, says: "failed to parse kernel config", apart: apartByHand},
	{causes: "host.wrong-architecture", weight: lead, says: "CPU does not support x86-64-v|only be run on AMD64 processors with"},
	{causes: "host.wrong-architecture", weight: pin, says: "exec format error|cannot execute binary file|可执行文件格式错误|无法执行二进制文件"},
	{causes: "host.disk-full", weight: lead, says: "NodeHasDiskPressure|had condition: [DiskPressure]|low on resource: ephemeral-storage|attempting to reclaim ephemeral-storage|resourceName=\"ephemeral-storage\"|Disk usage on image filesystem is over"},
	{causes: "kubelet.unknown-flag", weight: pin, says: "unknown flag:", and: kubeletExits + "|--network-plugin|--container-runtime|--pod-infra-container-image|--cni-|--image-pull-progress-deadline|--dynamic-config-dir"},
	{causes: "apiserver.bad-config", weight: pin, says: "unknown flag:|unrecognized feature gate|flag: invalid|flag: strconv", in: "kube-apiserver", not: kubeletExits + "|kubeadm"},
	{causes: "kubelet.unknown-flag kubelet.bad-config", weight: symptom, says: "failed to validate kubelet flags|failed to parse kubelet flag", apart: apartKubelet},
	{causes: "kubelet.bad-config", weight: pin, says: "unrecognized feature gate|failed to validate kubelet configuration|invalid kubelet configuration|cannot set feature gate|unable to determine reserved CPU|" +
		"invalid Node Allocatable configuration|Failed to enforce Kube Reserved|Failed to enforce System Reserved"},
	// The pager cuts this line before its reason, which is mostly that init or join has yet to write the file.
	{causes: "kubelet.bad-config", weight: pin, says: "failed to load kubelet config file", and: "decode|decoding|unmarshal|yaml: line|was empty|is a directory|" + denied},
	{causes: "apiserver.bad-config", weight: pin, says: "error while parsing encryption provider|error opening encryption provider|loading audit policy file|failed to read audit policy|enable-admission-plugins plugin|" +
		"service-account-issuer is a required flag|invalid authentication configuration|failed to read plugin config|unable to read admission control configuration|is not a valid mode|couldn't init admission plugin|--etcd-servers must be specified"},
	{causes: "apiserver.bad-config", weight: lead, says: "kube-apiserver.yaml: couldn't parse as pod|kube-apiserver.yaml: invalid pod"},
	{causes: "apiserver.bad-config kubelet.unknown-flag", weight: lead, says: "Error: unknown flag:"},
	{causes: "kubelet.resolv-conf-missing", weight: pin, says: "resolv.conf: no such file", not: "/sandboxes/|/containers/"},
	{causes: "kubelet.stale-checkpoint", weight: pin, says: "could not restore state from|checkpoint is corrupted|delete the CPU manager checkpoint file|remove the memory manager state file|remove policy state file|match with CPUs in state"},
	{causes: "runtime.down", weight: lead, says: "Cannot connect to the Docker daemon|docker service is not active|Job for containerd.service failed|Job for docker.service failed|Unable to start service containerd|Unable to start service docker|" +
		"Job for crio.service failed|Job for cri-docker.service failed"},
	{causes: "runtime.down", weight: lead, says: "containerd.sock|crio.sock|cri-dockerd.sock", and: ".sock: connect:|.sock: timeout|" + tooLate, not: "container factory|default endpoints"},
	// An old kubelet says this a few times at every start, until it has first asked the runtime.
	{causes: "runtime.down runtime.bad-config", weight: symptom, says: "synchronization - [container runtime is down", times: 8, apart: apartRuntime},
	{causes: "runtime.down runtime.cri-disabled runtime.bad-config runtime.version-unsupported", weight: symptom, says: "[ERROR CRI]|container runtime is not running|container runtime is down|" +
		"failed to create new CRI runtime service|get remote runtime typed version failed|get remote runtime version failed", apart: apartRuntime},
	{causes: "runtime.down host.missing-program runtime.version-unsupported", weight: symptom, apart: apartRuntime,
		says: "failed to get docker info|error verifying Docker info|cannot execute 'docker info|failed to get docker version|[ERROR Service-Docker]"},
	{causes: "runtime.cgroup-driver", weight: lead, says: "SandboxChanged|Pod sandbox changed"},
}

var networkRules = []rule{
	{causes: "net.localhost-unresolved", weight: pin, says: "lookup localhost", not: "lookup localhost.localdomain"},
	{causes: "net.loopback-broken", weight: pin, says: "dial tcp 127.0.0.1:2379: i/o|dial tcp 127.0.0.1:10248: i/o|dial tcp 127.0.0.1:6443: i/o|dial tcp [::1]:10248: i/o"},
	{causes: "net.loopback-broken", weight: pin, says: "connect: connection timed out|connect: network is unreachable", and: "dial tcp 127.0.0.1:"},
	{causes: "net.loopback-broken", weight: pin, says: "bind: cannot assign requested address", and: "listen tcp 127.0.0.1"},
	// etcd makes its member directory only after it has bound its ports, so the address was there once.
	{causes: "host.address-changed inventory.address-not-on-host", weight: pin, says: "bind: cannot assign requested address",
		after: "has been already initialized|has already been initialized|already initialized as member", apart: apartAddress},
	{causes: "inventory.address-not-on-host host.address-changed", weight: pin, says: "bind: cannot assign requested address", apart: apartAddress},
	{causes: "inventory.address-not-on-host host.address-changed", weight: lead, says: "not found in the host's network interfaces", apart: apartAddress},
	{causes: "inventory.wrong-interface inventory.address-not-on-host net.no-route", weight: lead, says: "unable to select an IP from lo network|as the bind address for the API Server", apart: apartAddress},
	{causes: "net.kube-vip-rbac", weight: pin, says: "plndr-cp-lock|plndr-svcs-lock", and: "is forbidden"},
	{causes: "net.kube-vip-rbac", weight: pin, says: `User "kubernetes-admin" cannot get resource "leases"`},
	{causes: "join.token-invalid", weight: pin, says: "could not find a JWS signature|is invalid for this cluster or it has expired|does not yet contain a JWS signature|none of the public keys|failed to verify JWS signature|there is no JWS signed token"},
	{causes: "join.token-invalid", weight: lead, says: "was not of the form|not pinned", and: "bootstrap token|public key sha256"},
	{causes: "join.token-invalid pki.kubelet-client-expired time.skew", weight: symptom, says: "cannot create certificate signing request: Unauthorized", apart: apartClock},
	{causes: "join.token-invalid time.skew", weight: lead, says: "Unauthorized", in: "kubeadm-config|error execution phase preflight"},
	// The uploaded certificates belong to a token of their own, which lasts two hours.
	{causes: "join.token-invalid time.skew", weight: symptom, says: "This Secret might have expired|error decoding secret data with provided key", apart: apartJoin},
	{causes: "net.no-route", weight: pin, says: "unable to select an IP from default routes|no default routes found|route gateway via host err"},
	{causes: "net.no-route", weight: lead, says: "network is unreachable|网络不可达", not: "dial tcp [|dial udp ["},
	{causes: "net.firewall-kubelet", weight: pin, says: noAnswer, and: ":10250"},
	{causes: "net.firewall-kubelet", weight: lead, says: "error dialing backend", not: "x509|tls:|" + unresolved},
	{causes: "inventory.wrong-interface net.firewall-etcd net.firewall-apiserver", weight: lead, says: "10.0.2.15:6443|10.0.2.15:2379|10.0.2.15:2380", and: refused + "|" + noAnswer + "|" + tooLate, apart: apartAddress},
	{causes: "net.load-balancer-down", weight: lead, says: "backend has no server available|no live upstreams"},
	{causes: "net.load-balancer-down join.token-invalid", weight: symptom, says: `User "system:anonymous" cannot`, apart: apartAPI},
	{causes: "net.proxy", weight: lead, says: "Forbidden|Service Unavailable|Bad Gateway|Gateway Timeout", and: ":2379|:2380|/cluster-info?timeout|healthz", not: "is forbidden|etcdhttp|statuscode"},
	{causes: "net.proxy net.load-balancer-down", weight: symptom, apart: apartAPI,
		says: "connect to the server: Forbidden|connect to the server: Service Unavailable|connect to the server: Bad Gateway|connect to the server: Gateway Time"},
}

// commonRules hold words that many programs use, and so come after the exact ones.
var commonRules = []rule{
	{causes: "leftover.kubernetes-state", weight: echo, says: "[ERROR FileAvailable--etc-kubernetes|[ERROR DirAvailable--etc-kubernetes"},
	{causes: "leftover.etcd-state", weight: echo, says: "[ERROR DirAvailable"},
	{causes: "leftover.kubernetes-state host.port-in-use", weight: echo, says: "[ERROR Port-10250]", apart: apartPort},
	{causes: "host.port-in-use leftover.etcd-state", weight: echo, says: "[ERROR Port-2379]|[ERROR Port-2380]", apart: apartPort},
	{causes: "host.port-in-use leftover.kubernetes-state", weight: echo, says: "[ERROR Port-", apart: apartPort},
	// Before 1.9, kubeadm's checks have no labels.
	{causes: "leftover.etcd-state", weight: echo, says: "/var/lib/etcd is not empty"},
	{causes: "leftover.kubernetes-state", weight: echo, says: "/etc/kubernetes/manifests is not empty|/var/lib/kubelet is not empty|/etc/kubernetes/kubelet.conf already exists"},
	{causes: "host.port-in-use leftover.kubernetes-state", weight: echo, says: "is in use", and: "Port 6443|Port 1025|Port 2379|Port 8080", in: "Some fatal errors occurred", apart: apartPort},
	{causes: "host.port-in-use", weight: pin, says: "bind: address already in use|Please turn off port|cannot bind socket (Address already in use"},
	{causes: "host.missing-program", weight: lead, says: "command not found|未找到命令", not: "bashrc|profile|crictl|kubectl", byHand: true},
	{causes: "host.missing-program", weight: lead, says: "executable file not found in|Failed to find required executable|python: not found|python3: not found|python: No such file|python3: No such file", not: "bashrc|profile|crictl|kubectl"},
	{causes: "host.missing-program", weight: lead, says: "you probably need to set the interpreter|required command to extract the file is installed", after: "kube|etcd"},
	{causes: "host.missing-program leftover.kubernetes-state installer.download-failed", weight: symptom, says: absent, in: stepFailed + "|message: [", apart: apartByHand,
		and: "bin/kubeadm: No|bin/kubectl: No|bin/kubelet: No|bin/kubeadm: 没有|bin/kubectl: 没有|directory: b'/usr/local/bin/|directory: '/usr/local/bin/"},
	{causes: "host.missing-program", weight: noise, says: "kubectl: command not found|crictl: command not found", in: stepFailed, apart: apartByHand},
	{causes: "host.missing-program", weight: lead, says: ": not found", and: "sh: 1:", not: "bashrc|profile|crictl|kubectl"}, // as dash puts it
	{causes: "host.missing-program leftover.etcd-state", weight: lead, says: cannotSpawn, and: absent, in: "etcd"},
	{causes: "host.missing-program", weight: lead, says: cannotSpawn, and: absent, in: "kubelet|containerd"},
	{causes: "host.selinux etcd.permissions", weight: lead, says: cannotSpawn, and: denied, in: "etcd"},
	{causes: "host.selinux", weight: lead, says: cannotSpawn, and: denied, in: "kubelet|containerd"},
	{causes: "host.missing-program host.selinux host.wrong-architecture", weight: symptom, says: cannotSpawn + "|status=203/EXEC", in: "etcd|kubelet|containerd", apart: apartProgram},
	{causes: "net.hosts-entry-missing net.dns", weight: symptom, says: unresolved, and: ":6443|:8443|:2379|:2380", apart: apartNames},
	{causes: "net.dns", weight: lead, says: unresolved, not: "sudo: unable to resolve host|sudo: 无法解析主机|stable-1|Hostname]"},
}
