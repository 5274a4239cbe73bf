package action

import (
	"strconv"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// TagImage gives an image a further name.
type TagImage struct {
	Docker bool   `json:"docker,omitempty"`
	Socket string `json:"socket"`
	Image  string `json:"image"`
	Tag    string `json:"tag"`
}

var _ = named[TagImage]("tag-image")

func (a TagImage) tool() string {
	if a.Docker {
		return shell.Format("docker -H unix://%s image", a.Socket)
	}
	return shell.Format("ctr -a %s -n k8s.io images", a.Socket)
}

func (a TagImage) has(name string) string {
	if a.Docker {
		return a.tool() + shell.Format(" inspect -- %s >/dev/null", name)
	}
	return a.tool() + shell.Format(" ls -q | grep -qxF -e %s", name)
}

func (a TagImage) Spec(host string) Spec {
	tagged := Checks(host, a.has(a.Tag), text.Of("the host has %s", "主机上已有 %s", a.Tag))
	return Spec{
		Risk: Low, Command: a.has(a.Tag) + " || " + a.tool() + shell.Format(" tag -- %s %s", a.Image, a.Tag), Verify: tagged, Undo: []Action{untagImage(a)},
		Guards: Checks(host, a.has(a.Image), text.Of("the host has %s", "主机上已有 %s", a.Image)),
	}
}

// untagImage leaves a name that has become the image's only one.
type untagImage TagImage

var _ = named[untagImage]("untag-image")

func (a untagImage) Spec(string) Spec {
	tag := TagImage(a)
	return Spec{Risk: Medium, Command: "if " + tag.has(a.Image) + " && " + tag.has(a.Tag) + "; then " + tag.tool() + shell.Format(" rm -- %s; fi", a.Tag)}
}

// AwaitNode never fails: the diagnosis that follows the plan says what is still wrong.
type AwaitNode struct {
	APIServer string `json:"apiServer,omitempty"`
}

var _ = named[AwaitNode]("await-node")

func (a AwaitNode) Spec(string) Spec {
	const seconds = 90
	command := "sleep 3"
	if a.APIServer != "" {
		command = shell.Script(command, shell.Format(`until=$(($(date +%%s) + %s))
while [ "$(date +%%s)" -lt "$until" ] && systemctl -q is-active kubelet; do
if command -v curl >/dev/null; then curl -q -gsk -m 2 -o /dev/null -w '%%{http_code}' %s | grep -q '^[24]' && break
elif grep -qsx kube-apiserver /proc/[0-9]*/comm; then sleep 10; break; fi
sleep 1
done`, strconv.Itoa(seconds), "https://"+a.APIServer+"/healthz"))
	}
	return Spec{Risk: Low, Command: command}
}
