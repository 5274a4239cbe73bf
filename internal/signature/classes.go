package signature

import (
	"regexp"
	"strings"
)

// Phrases is a list of phrases with | between them.
type Phrases string

// In reports whether the text holds one of the phrases, in any case.
func (p Phrases) In(text string) bool {
	text = strings.ToLower(text)
	for phrase := range strings.SplitSeq(strings.ToLower(string(p)), "|") {
		if strings.Contains(text, phrase) {
			return true
		}
	}
	return false
}

// Classes of message that any program prints.
const (
	Refused        Phrases = "connection refused|拒绝连接"
	Absent         Phrases = "no such file or directory|does not exist|doesn't exist|没有那个文件或目录"
	Denied         Phrases = "permission denied|权限不够"
	NoSpace        Phrases = "no space left on device|disk quota exceeded|设备上没有空间"
	Forbidden              = Denied + "|read-only file system|operation not permitted"
	AddressNotHere Phrases = "cannot assign requested address"
	PortInUse      Phrases = "bind: address already in use"
	NoDefaultRoute Phrases = "unable to select an IP from default routes|no default routes found|unable to find suitable network address"
	ThroughProxy   Phrases = "proxyconnect|Unable to connect to proxy|Tunnel connection failed|Proxy Authentication Required|from proxy after CONNECT|Could not resolve proxy|ProxyError"
	UnknownCA      Phrases = "signed by unknown authority|crypto/rsa: verification error"
	WrongFormat    Phrases = "exec format error|cannot execute binary file|可执行文件格式错误|无法执行二进制文件"
	LoaderError    Phrases = "undefined symbol:|error while loading shared libraries|version `GLIBC_2|symbol lookup error|' not found (required by|relocation error|Error relocating"
	// Fatal marks the message after which a program exits. C is the critical level of etcd 3.4 and older.
	Fatal     Phrases = `"level":"fatal"|"level":"panic"|level=fatal|panic:|"command failed"|Failed to run kubelet|C etcdmain:|Failed at step`
	NoEnvFile Phrases = "Failed to load environment files"
	// NotSpawned is systemd's reason for not getting as far as the program.
	NotSpawned = NoEnvFile + "|Failed at step|Failed to locate executable|Failed to execute|has no ExecStart|more than one ExecStart|bad unit file setting"
	// UnitFailed is systemd's word that a run has failed.
	UnitFailed Phrases = "Failed with result|entered failed state|Failed to start"
)

// Classes of etcd's messages.
const (
	NoClusterToJoin   Phrases = "cannot fetch cluster info from peer urls"
	ClusterIDMismatch Phrases = "cluster ID mismatch"
	DataInUse         Phrases = "another etcd process is using|db file is flocked"
	SlowSync          Phrases = "slow fdatasync|sync duration of"
	CrashedInStorage  Phrases = "bolt.(*"
	// FilesOutOfReach means that etcd never got to read its files, whatever it says next.
	FilesOutOfReach = Forbidden + "|" + NoSpace + "|cannot allocate memory|too many open files|file already locked"
)

// Classes of the messages of the API server, the kubelet and the runtimes.
const (
	NoStorage       Phrases = "Error creating leases|Unable to create storage backend|error creating storage factory"
	EtcdAway                = NoStorage + "|context deadline exceeded"
	ConfigNotLoaded Phrases = "failed to load kubelet config file"
	// NotOfTheConfig reads like a fault of the kubelet's configuration. It is a kubeconfig's, the kernel's, or a file that kubeadm has yet to write.
	NotOfTheConfig Phrases = "no such file or directory|kubeconfig|client config|cgroup v1"
	// NoSandboxNetwork is a plugin's failure to give one pod its network, and NotReady a pod's failure of its own check.
	NoSandboxNetwork Phrases = "failed to setup network for sandbox|failed to set up pod|failed to create pod network sandbox"
	NotReady         Phrases = "Readiness probe failed|Startup probe failed"
	NoPodNetwork     Phrases = "NetworkPluginNotReady|cni plugin not initialized|cni config uninitialized"
	Evicting         Phrases = `had condition: [DiskPressure]|low on resource: ephemeral-storage|attempting to reclaim ephemeral-storage|resourceName="ephemeral-storage"|resourceName="inodes"`
	UnknownService   Phrases = "unknown service runtime.v1|runtime API is not implemented"
	RuntimeSilent    Phrases = "container runtime is down|validate service connection|Container runtime sanity check failed|pleg was last seen active"
	ClientTooOld     Phrases = "Minimum supported API version is"
	NoImageSize      Phrases = "Id or size of image"
	PodNotStarted    Phrases = "Error syncing pod|MountVolume.SetUp failed|Failed to admit pod"
	BadDatabase      Phrases = "invalid database|bbolt|bolt db|file size too small|checksum error"
	// LeaseNotHeld is from a kubelet or a controller that cannot use the API server. LeaseLost ends a controller that led.
	LeaseNotHeld Phrases = "Failed to update lease|Failed to ensure lease|retrieving resource lock|retrieving lease lock|Unable to register node"
	LeaseLost    Phrases = "leaderelection lost|leader election lost|failed to renew lease|lost master|lost lease"
	// NotListed is from a controller that cannot fill its caches.
	NotListed Phrases = "Failed to watch|Failed to list"
	// CoreNotListed is NotListed for what every scheduler needs. LeaseWanted follows once it has all its lists.
	CoreNotListed Phrases = "Failed to list *v1.Node:|Failed to list *v1.Pod:"
	LeaseWanted   Phrases = "to acquire leader lease|acquired lease"
	// APIAway is how a controller gives up on an API server that is down, or has only just started.
	APIAway = LeaseLost + "|" + Refused + "|" + Slow + "|failed to wait for apiserver|is forbidden|currently unable to handle the request|unexpected EOF|: EOF|connection reset|connection lost"
	// Slow must not match the "?timeout=5s" of a URL, which errors of every kind quote.
	Slow Phrases = "deadline exceeded| timeout|timeout |timeout:|timed out|etcdserver: "
)

// The ways in which a pull fails.
const (
	NoSuchImage Phrases = "manifest unknown|: not found|404 Not Found|no match for platform"
	LoginNeeded Phrases = "401 Unauthorized|403 Forbidden|pull access denied|unauthorized|no basic auth credentials|authorization failed"
	Untrusted   Phrases = "x509: |tls: failed to verify"
	PlainHTTP   Phrases = "server gave HTTP response to HTTPS client|first record does not look like a TLS handshake"
)

// fatalLine is Fatal for a line that is whole, and so can be told from one that only quotes another program's last words.
var fatalLine = regexp.MustCompile(`^(F\d{4} |[Ee]rror: |panic: |E\d{4} [^"]*"(Failed to run kubelet|command failed)"|[^"]*( C \| |Failed at step)|` +
	`\{"level":"(fatal|panic)"|\{[^{]*"msg":"command failed"|time="[^"]*" level=fatal)`)

// IsFatal reports whether a program exits after that line of its log.
func IsFatal(line string) bool { return fatalLine.MatchString(line) }

var errorLine = regexp.MustCompile(`^([EF]\d{4} |\{"level":"error"|time="[^"]*" level=error|[^"]* E \| |\[(ALERT|emerg)\])`)

// IsError reports whether a program marks that line of its log as an error.
func IsError(line string) bool { return errorLine.MatchString(line) || IsFatal(line) }
