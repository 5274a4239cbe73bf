package proof

import "doctor/internal/text"

var (
	msgNoUnit        = text.Of("there is no such unit", "没有这个服务单元")
	msgSuspended     = text.Of("is suspended (state T)", "被挂起，处于 T 状态")
	msgNoCRI         = text.Of("does not serve the kubelet's requests", "不能处理 kubelet 的请求")
	msgNoLeader      = text.Of("has no leader", "没有 leader")
	msgJustStarted   = text.Of("has only just been started", "刚刚启动")
	msgAbsent        = text.Of("does not exist", "不存在")
	msgNoPod         = text.Of("describes no container", "其中没有定义容器")
	msgAwaitsRetry   = text.Of("what it failed of has changed, and the kubelet has yet to try again", "导致它失败的情况已经改变，kubelet 还没有重试")
	msgAwaitsKubelet = text.Of("the kubelet is about to start it", "kubelet 即将启动它")
	msgNotRunning    = text.Of("does not run", "未运行")
	msgNotReady      = text.Of("runs, but is not healthy", "在运行，但不健康")
	msgNotListening  = text.Of("runs, but has not opened its port", "在运行，但还没有监听端口")
	msgCannotUseAPI  = text.Of("runs, but cannot use the API server", "在运行，但无法使用 API server")
	msgNoNode        = text.Of("lists no node for this host", "其中没有这台主机的节点")
	msgNoAPIServer   = text.Of("answers on no control-plane host", "在所有控制平面主机上都没有响应")
	msgNoLease       = text.Of("nobody holds it", "没有持有者")
	msgLastRenewed   = text.Of("was last renewed %s ago", "上次续约在 %s之前")
)
