--- # Chinese: 6a009862
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: pending, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
findings:
  - key: leftover.etcd-state@node1
    id: leftover.etcd-state
    severity: error
    confidence: certain
    hosts: [node1]
    title: Part of an earlier etcd is still on the host
    explanation: The installer does not start from a clean host. KubeKey takes /etc/etcd.env alone as proof that etcd is installed, and then only waits for it; kubeadm refuses a data directory that is not empty.
    advice: 'If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here. That data may be somebody''s only copy of a cluster: do not delete it.'
    evidence:
      - host: node1
        source: /var/lib/etcd/member/wal
        text: data of member 4b8b990a49204b03 in cluster 3617a2a0635ad51c
      - {host: node1, source: etcd.service, text: etcd is not installed}
      - {host: node1, source: /var/lib/etcd, text: holds Kubernetes objects}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 60039ad6
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: leftover.etcd-state
    reason: 'doctor does not repair this itself. If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here. That data may be somebody''s only copy of a cluster: do not delete it.'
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
