package remediate

import (
	"strconv"
	"strings"
	"time"

	"doctor/internal/shell"
	"doctor/internal/text"
)

type removeMember struct {
	Via etcdctl `json:"via"`
	// ID is the member's, or its peer URL where no running member has told the ID.
	ID string `json:"id"`
	// Others are the members that must be healthy, so that the quorum outlasts the removal.
	Others []etcdctl `json:"others"`
}

var _ = named[removeMember]("remove-member")

func (a removeMember) spec(host string) spec {
	gone := checks(host, shell.Script(a.Via.entry(a.ID), `[ -z "$entry" ]`), text.Of("member %s is off the list", "成员 %s 已不在名单中", a.ID))
	s := spec{risk: High, command: a.Via.run(shell.Format("member remove %s", a.ID)), retry: true, settled: gone, verify: gone, final: true, onBehalf: true}
	if strings.Contains(a.ID, "://") {
		s.command = shell.Script(a.Via.entry(a.ID), a.Via.run(`member remove "${entry%%,*}"`))
	}
	for _, other := range a.Others {
		s.guards = append(s.guards, other.healthy()...)
	}
	return s
}

type addMember struct {
	Via     etcdctl `json:"via"`
	Name    string  `json:"name"`
	PeerURL string  `json:"peerURL"`
	// Links is set for etcd 3.3, which has no learners: the new member votes at once, so the way to it is proved first.
	Links []peerLink `json:"links,omitempty"`
	// Rebuilt is set where an undo puts all the data back, which takes the addition with it.
	Rebuilt bool `json:"rebuilt,omitempty"`
}

// peerLink is a port that a host must reach, whether or not anything listens there yet.
type peerLink struct {
	From string `json:"from"`
	To   string `json:"to"`
	Port int    `json:"port"`
}

var _ = named[addMember]("add-member")

func (a addMember) spec(host string) spec {
	listed := checks(host, shell.Script(a.Via.entry(a.PeerURL), `[ -n "$entry" ]`), text.Of("%s is on the member list", "%s 已在成员名单中", a.PeerURL))
	s := spec{
		risk: High, command: a.Via.run(shell.Format("member add %s --peer-urls=%s --learner", a.Name, a.PeerURL)),
		retry: true, guards: a.Via.healthy(), settled: listed, verify: listed, final: !a.Rebuilt, onBehalf: true,
	}
	if len(a.Links) > 0 {
		s.command = a.Via.run(shell.Format("member add %s --peer-urls=%s", a.Name, a.PeerURL))
	}
	for _, link := range a.Links {
		port := strconv.Itoa(link.Port)
		s.guards = append(s.guards, checks(link.From,
			shell.Format(`answer=$(timeout 3 bash -c 'exec 3<>"/dev/tcp/$0/$1"' %s %s 2>&1) || printf '%%s' "$answer" | grep -q refused`, link.To, port),
			text.Of("packets reach %s on port %s", "数据包能到达 %s 的端口 %s", link.To, port))...)
	}
	return s
}

type promoteLearner struct {
	Via     etcdctl `json:"via"`
	PeerURL string  `json:"peerURL"`
	Rebuilt bool    `json:"rebuilt,omitempty"`
}

var _ = named[promoteLearner]("promote-member")

func (a promoteLearner) spec(host string) spec {
	votes := checks(host, shell.Script(a.Via.entry(a.PeerURL), `[ "${entry##*, }" = false ]`), text.Of("%s has a vote", "%s 已有投票权", a.PeerURL))
	return spec{
		// etcd itself refuses until the learner has caught up, which takes long with much data.
		risk: High, command: shell.Script(a.Via.entry(a.PeerURL), a.Via.run(`member promote "${entry%%,*}"`)), retry: true, patience: 5 * time.Minute,
		guards: a.Via.healthy(), settled: votes, verify: votes, final: !a.Rebuilt, onBehalf: true,
	}
}

type updatePeerURL struct {
	Via    etcdctl `json:"via"`
	ID     string  `json:"id"`
	URL    string  `json:"url"`
	Before string  `json:"before"`
}

var _ = named[updatePeerURL]("update-member")

func (a updatePeerURL) spec(host string) spec {
	return spec{
		risk: High, command: a.Via.run(shell.Format("member update %s --peer-urls=%s", a.ID, a.URL)), guards: a.Via.healthy(), onBehalf: true,
		verify: checks(host, shell.Script(a.Via.entry(a.URL), shell.Format(`[ "${entry%%%%,*}" = %s ]`, a.ID)), text.Of("member %s is listed at %s", "成员 %s 的地址是 %s", a.ID, a.URL)),
		undo:   []action{updatePeerURL{Via: a.Via, ID: a.ID, URL: a.Before, Before: a.URL}},
	}
}
