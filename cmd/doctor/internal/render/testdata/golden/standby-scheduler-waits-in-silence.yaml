--- # Chinese: 7d20fce7
schemaVersion: 1
cluster: sample
verdict: not-ready
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: done, dns: not-needed, etcd: done, joined: done, pod-network: not-needed, prepared: done, runtime: done}
  - name: node2
    reachable: true
    incomplete: false
    stages: {control-plane: starting, dns: not-needed, etcd: done, joined: done, pod-network: not-needed, prepared: done, runtime: done}
    stoppedAt: control-plane
findings:
  - key: inventory.etcd-even-members@node1,node2
    id: inventory.etcd-even-members
    severity: info
    confidence: certain
    hosts: [node1, node2]
    title: etcd has an even number of members
    explanation: 'etcd needs more than half of its members, so the last one adds risk and no safety: of two, neither may stop.'
    advice: Use one, three or five etcd hosts. Never shrink a cluster that has data by editing files.
    evidence:
      - {host: "", source: config-sample.yaml, text: 2 etcd hosts}
    links: []
    causedBy: []
  - key: component.starting@node2
    id: component.starting
    severity: info
    confidence: certain
    hosts: [node2]
    title: Something is still starting
    explanation: It does not work yet, and nothing shows that it is stuck.
    advice: Run doctor again with --wait 6m. After many failures the kubelet waits up to five minutes before it tries a pod again; systemctl restart kubelet cuts that short.
    evidence:
      - {host: node2, source: kube-scheduler, text: has only just been started}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 58a872e4
{schemaVersion: 1, kind: fix, cluster: sample, digest: 34a82d23110c, resumed: false, steps: [], refused: [], notes: [], afterwards: []}
--- # Chinese: 774c3af1
schemaVersion: 1
kind: cleanup
cluster: sample
digest: 65a6aa0847fd
resumed: false
steps: []
refused:
  - {id: cleanup, reason: 'Not everything on node1 could be examined as root, so it is not cleaned.', advice: false}
  - {id: cleanup, reason: 'Not everything on node2 could be examined as root, so it is not cleaned.', advice: false}
notes: []
afterwards: []
