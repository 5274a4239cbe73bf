--- # Chinese: c91af2d5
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
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
  - name: node3
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: done, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
findings:
  - key: leftover.etcd-state@node2
    id: leftover.etcd-state
    severity: error
    confidence: certain
    hosts: [node2]
    title: Part of an earlier etcd is still on the host
    explanation: The installer does not start from a clean host. KubeKey takes /etc/etcd.env alone as proof that etcd is installed, and then only waits for it; kubeadm refuses a data directory that is not empty.
    advice: If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here.
    evidence:
      - {host: node2, source: /etc/etcd.env, text: 'ETCD_INITIAL_ADVERTISE_PEER_URLS=https://192.0.2.200:2380'}
      - host: node2
        source: journalctl -u etcd
        text: 'discovery failed: listen tcp 192.0.2.200:2380: bind: cannot assign requested address'
      - {host: node2, source: config-sample.yaml, text: internal address 192.0.2.12}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 2843fe0a
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: leftover.etcd-state
    reason: doctor does not repair this itself. If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here.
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
