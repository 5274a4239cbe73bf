package action

import (
	"strconv"
	"strings"
	"time"

	"doctor/internal/shell"
	"doctor/internal/text"
)

type RemoveMember struct {
	Via Etcdctl `json:"via"`
	// ID is the member's, or its peer URL where no running member has told the ID.
	ID string `json:"id"`
	// Others are the members that must be healthy, so that the quorum outlasts the removal.
	Others []Etcdctl `json:"others"`
}

var _ = named[RemoveMember]("remove-member")

func (a RemoveMember) Spec(host string) Spec {
	gone := Checks(host, shell.Script(a.Via.entry(a.ID), `[ -z "$entry" ]`), text.Of("member %s is off the list", "成员 %s 已不在名单中", a.ID))
	s := Spec{Risk: High, Command: a.Via.Run(shell.Format("member remove %s", a.ID)), Retry: true, Settled: gone, Verify: gone, Final: true, OnBehalf: true}
	if strings.Contains(a.ID, "://") {
		s.Command = shell.Script(a.Via.entry(a.ID), a.Via.Run(`member remove "${entry%%,*}"`))
	}
	for _, other := range a.Others {
		s.Guards = append(s.Guards, other.healthy()...)
	}
	return s
}

type AddMember struct {
	Via     Etcdctl `json:"via"`
	Name    string  `json:"name"`
	PeerURL string  `json:"peerURL"`
	// Links is set for etcd 3.3, which has no learners: the new member votes at once, so the way to it is proved first.
	Links []PeerLink `json:"links,omitempty"`
	// Rebuilt is set where an undo puts all the data back, which takes the addition with it.
	Rebuilt bool `json:"rebuilt,omitempty"`
}

// PeerLink is a port that a host must reach, whether or not anything listens there yet.
type PeerLink struct {
	From string `json:"from"`
	To   string `json:"to"`
	Port int    `json:"port"`
}

var _ = named[AddMember]("add-member")

func (a AddMember) Spec(host string) Spec {
	listed := Checks(host, shell.Script(a.Via.entry(a.PeerURL), `[ -n "$entry" ]`), text.Of("%s is on the member list", "%s 已在成员名单中", a.PeerURL))
	s := Spec{
		Risk: High, Command: a.Via.Run(shell.Format("member add %s --peer-urls=%s --learner", a.Name, a.PeerURL)),
		Retry: true, Guards: a.Via.healthy(), Settled: listed, Verify: listed, Final: !a.Rebuilt, OnBehalf: true,
	}
	if len(a.Links) > 0 {
		s.Command = a.Via.Run(shell.Format("member add %s --peer-urls=%s", a.Name, a.PeerURL))
	}
	for _, link := range a.Links {
		port := strconv.Itoa(link.Port)
		s.Guards = append(s.Guards, Checks(link.From,
			shell.Format(`answer=$(timeout 3 bash -c 'exec 3<>"/dev/tcp/$0/$1"' %s %s 2>&1) || printf '%%s' "$answer" | grep -q refused`, link.To, port),
			text.Of("packets reach %s on port %s", "数据包能到达 %s 的端口 %s", link.To, port))...)
	}
	return s
}

type PromoteLearner struct {
	Via     Etcdctl `json:"via"`
	PeerURL string  `json:"peerURL"`
	Rebuilt bool    `json:"rebuilt,omitempty"`
}

var _ = named[PromoteLearner]("promote-member")

func (a PromoteLearner) Spec(host string) Spec {
	votes := Checks(host, shell.Script(a.Via.entry(a.PeerURL), `[ "${entry##*, }" = false ]`), text.Of("%s has a vote", "%s 已有投票权", a.PeerURL))
	return Spec{
		// etcd itself refuses until the learner has caught up, which takes long with much data.
		Risk: High, Command: shell.Script(a.Via.entry(a.PeerURL), a.Via.Run(`member promote "${entry%%,*}"`)), Retry: true, Patience: 5 * time.Minute,
		Guards: a.Via.healthy(), Settled: votes, Verify: votes, Final: !a.Rebuilt, OnBehalf: true,
	}
}

type UpdatePeerURL struct {
	Via    Etcdctl `json:"via"`
	ID     string  `json:"id"`
	URL    string  `json:"url"`
	Before string  `json:"before"`
}

var _ = named[UpdatePeerURL]("update-member")

func (a UpdatePeerURL) Spec(host string) Spec {
	return Spec{
		Risk: High, Command: a.Via.Run(shell.Format("member update %s --peer-urls=%s", a.ID, a.URL)), Guards: a.Via.healthy(), OnBehalf: true,
		Verify: Checks(host, shell.Script(a.Via.entry(a.URL), shell.Format(`[ "${entry%%%%,*}" = %s ]`, a.ID)), text.Of("member %s is listed at %s", "成员 %s 的地址是 %s", a.ID, a.URL)),
		Undo:   []Action{UpdatePeerURL{Via: a.Via, ID: a.ID, URL: a.Before, Before: a.URL}},
	}
}
