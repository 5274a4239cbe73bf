package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"doctor/diagnose"
	"doctor/internal/text"
	"doctor/inventory"
)

// blocked constructs the report of a cluster whose members cannot reach each other.
func blocked(size int) *diagnose.Report {
	report := &diagnose.Report{Cluster: "sample"}
	cause := diagnose.Finding{
		Key: "fw", ID: "net.firewall-etcd", Severity: diagnose.Error, Confidence: diagnose.Certain,
		Title:  text.Of("Port 2380 is blocked between the etcd members", "etcd 成员之间的 2380 端口被阻断"),
		Advice: text.Of("Run `firewall-cmd --add-port=2380/tcp` on each of them.", "请在每台主机上执行 `firewall-cmd --add-port=2380/tcp`，然后重新运行安装程序。"),
	}
	for i := 1; i <= size; i++ {
		name := fmt.Sprint("node", i)
		report.Hosts = append(report.Hosts, diagnose.HostSummary{Name: name, Reachable: true})
		cause.Hosts = append(cause.Hosts, name)
		cause.Evidence = append(cause.Evidence, diagnose.Evidence{Host: name, Source: "firewalld", Text: text.Of("2380/tcp is closed", "未开放 2380/tcp")})
		for j := 1; j <= min(size, 3); j++ {
			if i != j {
				cause.Links = append(cause.Links, diagnose.Link{From: name, To: fmt.Sprint("node", j), Port: 2380, Result: text.Of("timeout", "超时")})
			}
		}
	}
	cause.Explanation = text.Of("etcd runs on %s, but they cannot reach each other, so there is no leader.",
		"etcd 已在 %s 上运行，但它们彼此无法连通，因此选不出领导者，安装程序的健康检查也就一直失败。", text.List(cause.Hosts))
	report.Findings = []diagnose.Finding{
		cause,
		{Key: "q", ID: "etcd.no-quorum", Severity: diagnose.Error, Title: text.Of("etcd has no quorum", "etcd 没有法定人数"), CausedBy: []string{"fw"}},
		{Key: "api", ID: "api.down", Severity: diagnose.Error, Title: text.Of("the API server is down", "API 服务器不可用"), CausedBy: []string{"q"}},
	}
	return report
}

func show(t *testing.T, report *diagnose.Report, style Style) string {
	t.Helper()
	var out strings.Builder
	if err := Report(&out, report, Run{Took: 1400 * time.Millisecond}, style); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantAll(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%s", want, got)
		}
	}
}

func TestReportLayout(t *testing.T) {
	want := `sample: 3 hosts examined in 1.4 s, 1 root cause

✗ Port 2380 is blocked between the etcd members                net.firewall-etcd
  On node1, node2, node3.
  etcd runs on node1, node2, node3, but they cannot reach each other, so there
  is no leader.

    from \ to   node1     node2     node3
    node1       ·         timeout   timeout
    node2       timeout   ·         timeout
    node3       timeout   timeout   ·

    node1, node2, node3   firewalld: 2380/tcp is closed

  What to do: Run ` + "`firewall-cmd --add-port=2380/tcp`" + ` on each of them.
  It also causes: etcd has no quorum; the API server is down
`
	if got := show(t, blocked(3), Style{}); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestChineseColumnsAlign(t *testing.T) {
	wantAll(t, show(t, blocked(3), Style{Lang: text.Chinese}),
		"    源 \\ 目标   node1   node2   node3\n",
		"    node1       ·       超时    超时\n")
}

func TestLinesFitTheTerminal(t *testing.T) {
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		for _, size := range []int{1, 3, 5, 40} {
			for columns := 40; columns <= 100; columns += 3 {
				got := show(t, blocked(size), Style{Lang: lang, Width: columns})
				wantAll(t, got, "`firewall-cmd --add-port=2380/tcp`")
				for line := range strings.SplitSeq(got, "\n") {
					if width(line) > columns || strings.IndexAny(strings.TrimSpace(line), "，。、：；") == 0 {
						t.Errorf("at %d columns: %q", columns, line)
					}
				}
			}
		}
	}
}

func TestWrapKeepsWhatIsCopied(t *testing.T) {
	for input, want := range map[string][]string{
		"see /etc/ssl/etcd/member-node1-key.pem now": {"see", "/etc/ssl/etcd/member-node1-key.pem", "now"},
		"run:\n  systemctl restart etcd":             {"run:", "  systemctl restart etcd"},
		"run `systemctl restart etcd`.":              {"run", "`systemctl restart etcd`."},
		"a stray ` is only text":                     {"a stray `", "is only", "text"},
		"位于 /数据/集群目录/etcd，请检查":                       {"位于", "/数据/集群目录/etcd，", "请检查"},
		"一二三四五，六七":                                   {"一二三四", "五，六七"},
		"/etc/ssl、/var/lib、/opt":                     {"/etc/ssl、", "/var/lib、", "/opt"},
	} {
		if got := wrap(input, 10); !slices.Equal(got, want) {
			t.Errorf("wrap(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestAThousandHostsFitOneScreen(t *testing.T) {
	report := blocked(1000)
	cause := &report.Findings[0]
	for _, host := range cause.Hosts {
		cause.Evidence = append(cause.Evidence, diagnose.Evidence{Host: host, Source: "journal", Text: text.Raw(host + strings.Repeat(" lost its peer", 100))})
		report.Unknown = append(report.Unknown, diagnose.Unknown{Host: host, Check: "time.skew", Reason: text.Raw("timed out")})
	}
	cause.Evidence = append(cause.Evidence, diagnose.Evidence{Host: "node7", Source: "/etc/etcd.env", Text: text.Raw("the last word")})
	got := show(t, report, Style{})
	wantAll(t, got, "2997 of 2997 connections failed", "node1, node2, node3 and 997 more, but they", "the last word",
		"- time.skew on node1, node2, node3 and 997 more: timed out", "-o json shows all")
	_, block, _ := strings.Cut(got, "✗")
	block, _, _ = strings.Cut(block, "\n\n? ")
	if rows := strings.Count(block, "\n") + 1; rows > 24 {
		t.Errorf("%d rows:\n%s", rows, block)
	}
}

func TestNoFindingIsLost(t *testing.T) {
	report := &diagnose.Report{Cluster: "c", Hosts: []diagnose.HostSummary{{Name: "a", Reachable: true}, {Name: "b"}}, Findings: []diagnose.Finding{
		{Key: "x", ID: "loop.x", Severity: diagnose.Error, Confidence: diagnose.Likely, CausedBy: []string{"y"}},
		{Key: "y", ID: "loop.y", Severity: diagnose.Error, CausedBy: []string{"x"}},
		{Key: "w", ID: "mild.w", Severity: diagnose.Warning},
		{Key: "i", ID: "note.i", Severity: diagnose.Info},
	}}
	wantAll(t, show(t, report, Style{}), "1 of 2 hosts examined", "1 warning", "loop.x", "loop.y", "mild.w", "note.i", "Likely")
	report.Findings = nil
	wantAll(t, show(t, report, Style{}), "incomplete")
	report.Hosts[1].Reachable = true
	wantAll(t, show(t, report, Style{}), "no error found")
}

func TestHostTextCannotSteerTheTerminal(t *testing.T) {
	const odd = "a\x1b[2Jb\u009b\u202e\x7f\xff\rc"
	raw := text.Raw(odd)
	report := &diagnose.Report{Cluster: odd, Unknown: []diagnose.Unknown{{Host: odd, Check: odd, Reason: raw}}, Findings: []diagnose.Finding{{
		ID: odd, Severity: diagnose.Error, Hosts: []string{odd}, Title: raw, Explanation: raw, Advice: raw,
		Evidence: []diagnose.Evidence{{Host: odd, Source: odd, Text: text.Raw(odd + "\n✗ forged")}},
		Links:    []diagnose.Link{{From: odd, To: "b", Result: raw}},
	}}}
	cluster := &inventory.Cluster{Name: odd, Hosts: []inventory.Host{{Name: odd, User: odd}}}
	var out strings.Builder
	Error(&out, &text.Error{Message: raw, Hint: raw}, Style{})
	err := errors.Join(Report(&out, report, Run{Next: odd}, Style{}), ReportJSON(&out, report, nil, text.English),
		Inventory(&out, cluster, Style{}), InventoryJSON(&out, cluster))
	got := out.String()
	if err != nil || !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\u009b\u202e\x7f\r") || strings.Contains(got, "\n✗ forged") {
		t.Errorf("error %v, output %q", err, got)
	}
	wantAll(t, got, `a\x1b[2Jb\u009b\u202e\x7f\xff\x0dc`)
}

func TestColourIsOnlyInk(t *testing.T) {
	coloured := show(t, blocked(3), Style{Color: true})
	wantAll(t, coloured, "\x1b[1;31m✗")
	for _, code := range []ink{bold, faint, red, green, yellow, cyan, "0"} {
		coloured = strings.ReplaceAll(coloured, "\x1b["+string(code)+"m", "")
	}
	if want := show(t, blocked(3), Style{}); coloured != want {
		t.Errorf("got:\n%s\nwant:\n%s", coloured, want)
	}
}

func TestJSONShape(t *testing.T) {
	report := blocked(2)
	report.Findings[0].Evidence, report.Findings[0].Links = report.Findings[0].Evidence[:1], report.Findings[0].Links[:1]
	var out strings.Builder
	if err := ReportJSON(&out, report, nil, text.English); err != nil {
		t.Fatal(err)
	}
	compact, err := json.Marshal(json.RawMessage(out.String()))
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, string(compact),
		`{"schemaVersion":1,"cluster":"sample","verdict":"broken","hosts":[{"name":"node1","reachable":true,"incomplete":false},`,
		`"findings":[{"key":"fw","id":"net.firewall-etcd","severity":"error","confidence":"certain","hosts":["node1","node2"],"title":"Port`,
		`"evidence":[{"host":"node1","source":"firewalld","text":"2380/tcp is closed"}]`,
		`"links":[{"from":"node1","to":"node2","port":2380,"ok":false,"result":"timeout"}],"causedBy":[]`,
		`"hosts":[]`, `"evidence":[],"links":[],"causedBy":["fw"]`, `"unknown":[]}`)
}

func TestNoHostExaminedIsNoAllClear(t *testing.T) {
	if headline := fmt.Sprint(verdictOf(&diagnose.Report{}, nil, Run{})); !strings.Contains(headline, "the diagnosis is incomplete") {
		t.Errorf("the headline is %q", headline)
	}
}
