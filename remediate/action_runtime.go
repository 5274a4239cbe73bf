package remediate

import (
	"strconv"

	"doctor/internal/shell"
	"doctor/internal/text"
)

// tagImage gives an image a further name.
type tagImage struct {
	Docker bool   `json:"docker,omitempty"`
	Socket string `json:"socket"`
	Image  string `json:"image"`
	Tag    string `json:"tag"`
}

var _ = named[tagImage]("tag-image")

func (a tagImage) tool() string {
	if a.Docker {
		return shell.Format("docker -H unix://%s image", a.Socket)
	}
	return shell.Format("ctr -a %s -n k8s.io images", a.Socket)
}

func (a tagImage) has(name string) string {
	if a.Docker {
		return a.tool() + shell.Format(" inspect -- %s >/dev/null", name)
	}
	return a.tool() + shell.Format(" ls -q | grep -qxF -e %s", name)
}

func (a tagImage) spec(host string) spec {
	tagged := checks(host, a.has(a.Tag), text.Of("the host has %s", "主机上已有 %s", a.Tag))
	return spec{
		risk: Low, command: a.has(a.Tag) + " || " + a.tool() + shell.Format(" tag -- %s %s", a.Image, a.Tag), verify: tagged, undo: []action{untagImage(a)},
		guards: checks(host, a.has(a.Image), text.Of("the host has %s", "主机上已有 %s", a.Image)),
	}
}

// untagImage leaves a name that has become the image's only one.
type untagImage tagImage

var _ = named[untagImage]("untag-image")

func (a untagImage) spec(string) spec {
	tag := tagImage(a)
	return spec{risk: Medium, command: "if " + tag.has(a.Image) + " && " + tag.has(a.Tag) + "; then " + tag.tool() + shell.Format(" rm -- %s; fi", a.Tag)}
}

// awaitNode never fails: the diagnosis that follows the plan says what is still wrong.
type awaitNode struct {
	APIServer string `json:"apiServer,omitempty"`
}

var _ = named[awaitNode]("await-node")

func (a awaitNode) spec(string) spec {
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
	return spec{risk: Low, command: command}
}
