package signature

import "doctor/internal/cause"

// lastWordsSignatures are too common to count unless that program has died of them.
var lastWordsSignatures = []Signature{
	{Causes: causes{cause.EtcdBadSetting}, Weight: Lead, By: "etcd",
		Says: "invalid value|is not a valid flag|URL scheme must be|URL must not contain a path|--initial-cluster has|cannot listen on TLS for|TLS key/cert|invalid boolean value|parse error|is shadowed by|" +
			"error parsing CompactionRetention|unexpected TLS cipher suite|unrecognized level|Failed to determine user credentials|status=217/USER"},
	// A mere warning about a peer's answer also starts with "failed to unmarshal".
	{Causes: causes{cause.EtcdDataCorrupt}, Weight: Lead, By: "etcd", Not: FilesOutOfReach,
		Says: "wal: snapshot mismatch|failed to open WAL|open wal error|failed to open database|cannot open database at|unmarshal should never fail|cannot be repaired|failed to repair WAL|conflicting metadata found|" +
			"recovered store from snapshot error|failed to recover from snapshot|cannot unmarshal event|panic: failed to unmarshal|failed to unmarshal mvccpb.KeyValue"},
	{Causes: causes{cause.RuntimeBadConfig}, Weight: Lead, By: "containerd|docker|crio",
		Says: "toml:|invalid required plugin URI|unsupported config version|unknown flag|flag provided but not defined|unable to decode configuration|validating runtime config"},
	{Causes: causes{cause.RuntimeCgroupDriver}, Weight: Lead, By: "kubelet", Says: "invalid slice name"},
	{Causes: causes{cause.KubeletStaleCheckpoint}, Weight: Lead, By: "kubelet", Says: "failed to get or create checkpoint|could not initialize checkpoint"},
	{Causes: causes{cause.KubeletBadConfig}, Weight: Lead, By: "kubelet", Not: NotOfTheConfig,
		Says: "invalid configuration:|failed to set feature gates|failed to parse kubelet flag: invalid argument|failed to validate kubelet flags|failed to merge kubelet configs"},
	{Causes: causes{cause.APIServerBadConfig}, Weight: Lead, By: "kube-apiserver", Not: EtcdAway,
		Says: "unknown flag|unknown shorthand flag|flag needs an argument|does not take any arguments|no such file or directory|is a directory|unrecognized feature gate|cannot set feature gate|is unknown|" +
			"is not a valid|is not supported|must be|is a required flag|invalid|error while parsing|failed to parse|error parsing|failed decoding|loading audit policy|" +
			"private key does not match public key|requires|cannot be|unable to load"},
}
