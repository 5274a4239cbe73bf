package controlplane

import (
	"doctor/internal/cause"
	"doctor/internal/text"
)

// Of apiserver.go.
var (
	msgSecondManifest  = text.Of("describes the API server too", "同样定义了 API server")
	manifestUnreadable = cause.Wording{Explanation: text.Of("It is not valid YAML, so the kubelet does not run it.", "它不是有效的 YAML，kubelet 因此不会运行它。")}
	manifestCopied     = cause.Wording{
		Title:       text.Of("A copy of the API server's manifest lies beside it", "API server 的清单旁边有一份副本"),
		Explanation: text.Of("The kubelet loads every file in that directory, whatever its ending, so it may run the old copy and ignore your changes.", "kubelet 会加载该目录中的所有文件，不论扩展名是什么，所以它可能运行旧副本而忽略你的修改。"),
		Advice:      text.Of("Move the copy out of /etc/kubernetes/manifests.", "请把副本移出 /etc/kubernetes/manifests。"),
	}
	msgNoVolume   = text.Of("mounts no volume that holds %s", "没有挂载包含 %s 的卷")
	msgHasLeader  = text.Of("is a member with a leader", "是有 leader 的成员")
	msgNotAsked   = text.Of("the API server runs, but could not be asked", "API server 在运行，但无法向它查询")
	msgWithDocker = text.Of("With Docker, that is: %s", "使用 Docker 时，请改用：%s")
	msgNotRunning = text.Of("does not run", "未运行")
	msgUnhealthy  = text.Of("runs, but is not healthy", "在运行，但不健康")
)

// Of join.go.
var (
	msgUnsignedToken = text.Of("holds a token that the cluster has not signed for", "其中的令牌没有得到集群的签名")
	msgValidTokens   = text.Of("valid tokens: %d", "有效令牌数：%d")
	msgNotJoined     = text.Of("does not exist: the host has not joined", "不存在：该主机尚未加入集群")
	tokenUnsigned    = cause.Wording{
		Explanation: text.Of("A token works only once the controller manager has signed for it, and none runs. A new token will not help.", "令牌要经 controller manager 签名后才能使用，而它没有在运行。生成新令牌也没有用。"),
		Advice: text.Of("Find out why it is down: crictl logs $(crictl ps -a -q --name kube-controller-manager | head -n 1)",
			"请查明它没有运行的原因：crictl logs $(crictl ps -a -q --name kube-controller-manager | head -n 1)"),
	}
)
