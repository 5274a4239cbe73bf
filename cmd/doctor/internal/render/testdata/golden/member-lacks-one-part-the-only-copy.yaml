--- # Chinese: 2612b91c
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
  - name: node2
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
  - name: node3
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
findings:
  - key: leftover.etcd-state@node3
    id: leftover.etcd-state
    severity: error
    confidence: certain
    hosts: [node3]
    title: An etcd member has its data, but lacks a file that it starts from
    explanation: It needs its unit or manifest, its settings, and the program that they name.
    advice: Put back what is missing. Do not move or delete the data.
    evidence:
      - host: node3
        source: /var/lib/etcd/member/wal
        text: data of member dc6aba3758227360 in cluster 9f665e8e9068d1af
      - {host: node3, source: etcd.service, text: does not exist}
    links: []
    causedBy: []
  - key: etcd.member-data-lost@node1,node2
    id: etcd.member-data-lost
    severity: error
    confidence: likely
    hosts: [node1, node2]
    title: An etcd member has lost its data
    explanation: The others remember it as a member with data, so it cannot simply start again empty.
    advice: 'While the others have a quorum, remove the member from the cluster and add it again; it then copies their data. Do not set its state to new: it could found a second cluster.'
    evidence:
      - {host: node1, source: /var/lib/etcd/member/wal, text: no WAL file}
      - {host: node2, source: /var/lib/etcd/member/wal, text: no WAL file}
    links: []
    causedBy: []
  - key: etcd.quorum-lost@node1,node2
    id: etcd.quorum-lost
    severity: error
    confidence: certain
    hosts: [node1, node2]
    title: etcd has no quorum
    explanation: etcd works only while more than half of its members run and reach each other. Until then it has no leader, and every health check is refused or times out.
    advice: Bring the absent members back first. If they are gone for good, rebuild from a surviving member or a backup. Never use --force-new-cluster while another member may still run.
    evidence:
      - {host: node1, source: etcd, text: does not run}
      - {host: node2, source: etcd, text: does not run}
    links: []
    causedBy: ['etcd.member-data-lost@node1,node2', leftover.etcd-state@node3]
unknown: []
--- # Chinese: ccdea78f
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: etcd.quorum-lost
    reason: Mend leftover.etcd-state on node3 first, then run doctor fix again.
    advice: false
  - {id: etcd.member-data-lost, reason: It can be repaired only together with etcd.quorum-lost., advice: false}
  - id: leftover.etcd-state
    reason: doctor does not repair this itself. Put back what is missing. Do not move or delete the data.
    advice: true
notes: []
afterwards: []
--- # Chinese: c5b519a8
schemaVersion: 1
kind: cleanup
cluster: sample
digest: 65a6aa0847fd
resumed: false
steps: []
refused:
  - {id: cleanup, reason: 'Not everything on node1 could be examined as root, so it is not cleaned.', advice: false}
  - {id: cleanup, reason: 'Not everything on node2 could be examined as root, so it is not cleaned.', advice: false}
  - {id: cleanup, reason: 'Not everything on node3 could be examined as root, so it is not cleaned.', advice: false}
notes: []
afterwards: []
