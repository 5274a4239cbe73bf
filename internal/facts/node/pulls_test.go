package node

import (
	"testing"

	"doctor/internal/component"
)

func TestPodOfAFailedPull(t *testing.T) {
	for _, said := range []string{
		`"Error syncing pod, skipping" err="ErrImagePull: Back-off pulling image \"calico/node:v3\"" pod="kube-system/calico-node-x" podUID=1f`,
		`Error syncing pod 1f ("calico-node-x_kube-system(1f)"), skipping: ImagePullBackOff: "Back-off pulling image \"calico/node:v3\""`,
	} {
		if f := parsePullFailure("", component.Line{Text: said}); f.Pod != "kube-system/calico-node-x" || f.Image != "calico/node:v3" {
			t.Errorf("%s: pod %q, image %q", said, f.Pod, f.Image)
		}
	}
}
