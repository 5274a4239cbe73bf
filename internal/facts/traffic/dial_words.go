package traffic

import (
	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// DialWords says in a word or two how a dial went.
func DialWords(dial snapshot.Dial) text.Text {
	switch {
	case dial.Handshake == snapshot.Hung:
		return text.Of("TLS hangs", "TLS 卡住")
	case dial.Result == snapshot.Open:
		return text.Of("ok", "通")
	case dial.Result == snapshot.Refused:
		return text.Of("refused", "拒绝")
	case dial.Result == snapshot.NoAnswer:
		return text.Of("timeout", "超时")
	case dial.Result == snapshot.HostNotReached:
		return text.Of("no route", "无路由")
	case dial.Result == snapshot.NoNetwork:
		return text.Of("no network", "网络不可达")
	}
	return text.Of("unknown", "未知")
}
