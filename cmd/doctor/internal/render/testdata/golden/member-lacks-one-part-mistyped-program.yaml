--- # Chinese: c2c70e1f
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
  - key: leftover.etcd-state@node1
    id: leftover.etcd-state
    severity: error
    confidence: certain
    hosts: [node1]
    title: An etcd member has its data, but lacks a file that it starts from
    explanation: It needs its unit or manifest, its settings, and the program that they name.
    advice: Put back what is missing. Do not move or delete the data. If the program's path is mistyped, systemctl cat etcd shows where it is set.
    evidence:
      - host: node1
        source: /var/lib/etcd/member/wal
        text: data of member 4b8b990a49204b03 in cluster 3617a2a0635ad51c
      - {host: node1, source: etcd.service, text: 'activating (auto-restart), enabled'}
      - {host: node1, source: /usr/locl/bin/etcd, text: does not exist}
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
    causedBy: [leftover.etcd-state@node1]
unknown: []
--- # Chinese: b4a4ec28
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: etcd.quorum-lost
    reason: Mend leftover.etcd-state on node1 first, then run doctor fix again.
    advice: false
  - id: leftover.etcd-state
    reason: doctor does not repair this itself. Put back what is missing. Do not move or delete the data. If the program's path is mistyped, systemctl cat etcd shows where it is set.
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
