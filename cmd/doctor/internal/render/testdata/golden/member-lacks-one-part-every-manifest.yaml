--- # Chinese: 3fb3d853
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: failed, dns: unknown, etcd: pending, joined: failed, pod-network: unknown, prepared: done, runtime: done}
    stoppedAt: control-plane
findings:
  - key: leftover.etcd-state@node1
    id: leftover.etcd-state
    severity: error
    confidence: certain
    hosts: [node1]
    title: An etcd member has its data, but lacks a file that it starts from
    explanation: It needs its unit or manifest, its settings, and the program that they name.
    advice: Put back what is missing. Do not move or delete the data.
    evidence:
      - host: node1
        source: /var/lib/etcd/member/wal
        text: data of member 2779c8a54c92a398 in cluster 84b55bac0acb42dc
      - {host: node1, source: /etc/kubernetes/manifests/etcd.yaml, text: does not exist}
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
