package propose

// StartAfresh founds an empty etcd cluster where no member has data.
type StartAfresh struct{ proposal }

// StartMember starts a member that is merely stopped.
type StartMember struct {
	proposal
	Host string
}

// ReplaceMember has a host join the cluster anew, without the data that it has.
type ReplaceMember struct {
	proposal
	Host string
}

// RemoveMember takes an entry off etcd's member list.
type RemoveMember struct {
	proposal
	ID uint64
}

// PromoteLearner gives a learner its vote.
type PromoteLearner struct {
	proposal
	Host string
}

// UpdatePeerURL stores the address that the member's settings give.
type UpdatePeerURL struct {
	proposal
	Host string
}

// KeepOneSide makes one cluster of members that are in several. Each side is a list of hosts.
type KeepOneSide struct {
	proposal
	Sides [][]string
}

// RegainQuorum is for a cluster that has none.
type RegainQuorum struct{ proposal }

// ReclaimSpace compacts and defragments etcd, and disarms its alarm.
type ReclaimSpace struct{ proposal }

// GiveBackFiles lets the member's user at its data and at the files.
type GiveBackFiles struct {
	proposal
	Host  string
	Data  bool
	Files []string
}

// SetEtcdOption changes one of a member's settings, named as its flag is.
type SetEtcdOption struct {
	proposal
	Host, Name, Value string
}

// ReplaceTLSFile asks for a healthy file in place of one that etcd or a client of it needs.
type ReplaceTLSFile struct {
	proposal
	Host, Path string
	// Lacks is a name or address that the certificate must gain, if any.
	Lacks string
}

// RestartMember has a member read files that are sound already.
type RestartMember struct {
	proposal
	Host string
}
