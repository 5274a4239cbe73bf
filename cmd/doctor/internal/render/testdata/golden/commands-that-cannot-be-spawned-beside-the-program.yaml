--- # Chinese: 2e50d184
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
findings:
  - key: etcd.bad-setting@node1
    id: etcd.bad-setting
    severity: error
    confidence: certain
    hosts: [node1]
    title: etcd rejects its settings
    explanation: It exits before it serves anything. Its data is not at fault. The evidence leads to /etc/etcd.env.
    advice: Correct the setting that the log names, then restart etcd. Leave the data directory alone.
    evidence:
      - host: node1
        source: journalctl -u etcd
        text: 'failed to verify flags: invalid value "many" for ETCD_SNAPSHOT_COUNT: parse error'
      - {host: node1, source: '/etc/etcd.env:35', text: ETCD_SNAPSHOT_COUNT=many}
      - {host: node1, source: '/etc/etcd.env:17', text: ETCD_SNAPSHOT_COUNT=10000}
    links: []
    causedBy: []
  - key: etcd.quorum-lost@node1
    id: etcd.quorum-lost
    severity: error
    confidence: certain
    hosts: [node1]
    title: etcd has no quorum
    explanation: etcd works only while more than half of its members run and reach each other. Until then it has no leader, and every health check is refused or times out.
    advice: Bring the absent members back first. If they are gone for good, rebuild from a surviving member or a backup. Never use --force-new-cluster while another member may still run.
    evidence:
      - {host: node1, source: etcd, text: does not run}
    links: []
    causedBy: [etcd.bad-setting@node1]
unknown: []
--- # Chinese: 1f35f5ee
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - {id: etcd.quorum-lost, reason: 'Mend etcd.bad-setting on node1 first, then run doctor fix again.', advice: false}
  - id: etcd.bad-setting
    reason: doctor does not repair this itself. Correct the setting that the log names, then restart etcd. Leave the data directory alone.
    advice: true
notes: []
afterwards: []
--- # Chinese: fd4575d4
schemaVersion: 1
kind: cleanup
cluster: sample
digest: 65a6aa0847fd
resumed: false
steps: []
refused:
  - {id: cleanup, reason: 'Not everything on node1 could be examined as root, so it is not cleaned.', advice: false}
notes: []
afterwards: []
