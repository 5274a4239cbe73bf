--- # Chinese: 45e45cc6
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: done, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
  - name: node2
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: done, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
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
unknown: []
--- # Chinese: 6ae1040b
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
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
