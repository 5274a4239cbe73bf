package facts

import (
	"slices"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

// HTTPStatus returns the code of a response that is printed with its headers, or 0.
func HTTPStatus(response string) int {
	if fields := strings.Fields(response); len(fields) > 1 && strings.HasPrefix(fields[0], "HTTP/") {
		code, _ := strconv.Atoi(fields[1])
		return code
	}
	return 0
}

// Probes of the way from a node to the API server.
const (
	KindBalancers    snapshot.Kind = "balancers"
	KindClusterInfo  snapshot.Kind = "cluster_info"
	KindAPIManifests snapshot.Kind = "api_manifests"
)

// ClusterInfo is the public ConfigMap from which a joining node learns to trust the cluster.
type ClusterInfo struct {
	// Published is whether a stranger can read it. kubeadm init sees to that near its end.
	Published Answer
	// SignedIDs are the IDs of the tokens that are good for a join.
	SignedIDs []string
}

// ClusterInfo returns what the host's own API server gave.
func (h *Host) ClusterInfo() ClusterInfo {
	var info ClusterInfo
	output := h.Output(KindClusterInfo, "")
	switch HTTPStatus(output) {
	case 200:
		info.Published = Yes
	case 403, 404:
		info.Published = No
	}
	for line := range text.Lines(output) {
		if id, ok := strings.CutPrefix(line, `"jws-kubeconfig-`); ok && !slices.Contains(info.SignedIDs, id) {
			info.SignedIDs = append(info.SignedIDs, id)
		}
	}
	return info
}
