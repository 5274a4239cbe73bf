--- # Chinese: c01b1e29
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
  - key: etcd.cluster-id-mismatch@node3
    id: etcd.cluster-id-mismatch
    severity: error
    confidence: certain
    hosts: [node3]
    title: An etcd member's data belongs to another cluster
    explanation: The members agree on who they are, but their data comes from different clusters, so they cannot work together. Mostly a data directory is left from an earlier install.
    advice: Keep the side that holds your data; that need not be the larger one. Move the other members' data directories aside, and add them to it one at a time.
    evidence:
      - {host: node1, source: etcd member list, text: '192.0.2.11:2380, 192.0.2.12:2380, 192.0.2.13:2380'}
      - host: node1
        source: /etc/etcd.env
        text: ETCD_INITIAL_CLUSTER=etcd-node1=https://192.0.2.11:2380,etcd-node2=https://192.0.2.12:2380,etcd-node3=https://192.0.2.13:2380
      - {host: node1, source: /var/lib/etcd, text: cluster ID 9f665e8e9068d1af}
      - {host: node2, source: etcd member list, text: '192.0.2.11:2380, 192.0.2.12:2380, 192.0.2.13:2380'}
      - host: node2
        source: /etc/etcd.env
        text: ETCD_INITIAL_CLUSTER=etcd-node1=https://192.0.2.11:2380,etcd-node2=https://192.0.2.12:2380,etcd-node3=https://192.0.2.13:2380
      - {host: node2, source: /var/lib/etcd, text: cluster ID 9f665e8e9068d1af}
      - host: node3
        source: /etc/etcd.env
        text: ETCD_INITIAL_CLUSTER=etcd-node1=https://192.0.2.11:2380,etcd-node2=https://192.0.2.12:2380,etcd-node3=https://192.0.2.13:2380
      - {host: node3, source: /var/lib/etcd, text: cluster ID 9f665e8e9068d1af}
      - {host: node3, source: /var/lib/etcd, text: holds Kubernetes objects}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 7d4d6c53
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: etcd.cluster-id-mismatch
    reason: |
      Data lies outside the one working cluster. Choose the data to keep, by adding one of these to doctor fix -f config-sample.yaml:
        --keep-data node1  (revision 1, raft index 0, 16.0 MiB, no keys) It LACKS the Kubernetes objects that node3 holds.
        --keep-data node2  (revision 1, raft index 0, 16.0 MiB, no keys) It LACKS the Kubernetes objects that node3 holds.
        --keep-data node3  (16.0 MiB, holds Kubernetes objects) It is ahead of node1, node2.
    advice: false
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
