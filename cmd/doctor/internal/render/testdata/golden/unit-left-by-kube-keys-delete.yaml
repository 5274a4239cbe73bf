--- # Chinese: e39e0a1a
schemaVersion: 1
cluster: sample
verdict: unfinished
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: pending, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
findings:
  - key: leftover.etcd-state@node1
    id: leftover.etcd-state
    severity: warning
    confidence: certain
    hosts: [node1]
    title: Part of an earlier etcd is still on the host
    explanation: The installer does not start from a clean host. KubeKey takes /etc/etcd.env alone as proof that etcd is installed, and then only waits for it; kubeadm refuses a data directory that is not empty.
    advice: If the earlier cluster is unwanted, stop etcd and move its settings, unit, data and certificates aside together, on the hosts named here.
    evidence:
      - {host: node1, source: etcd.service, text: 'inactive (dead), enabled'}
      - {host: node1, source: /etc/etcd.env, text: 'does not exist, but etcd.service does'}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 58a872e4
{schemaVersion: 1, kind: fix, cluster: sample, digest: 34a82d23110c, resumed: false, steps: [], refused: [], notes: [], afterwards: []}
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
