--- # Chinese: 527c97ed
schemaVersion: 1
cluster: sample
verdict: not-ready
hosts:
  - name: node2
    reachable: true
    incomplete: false
    stages: {control-plane: done, dns: pending, etcd: done, joined: done, pod-network: pending, prepared: done, runtime: done}
    stoppedAt: pod-network
  - name: node3
    reachable: true
    incomplete: false
    stages: {control-plane: starting, dns: pending, etcd: done, joined: done, pod-network: pending, prepared: done, runtime: done}
    stoppedAt: control-plane
  - name: node4
    reachable: true
    incomplete: false
    stages: {control-plane: done, dns: pending, etcd: done, joined: done, pod-network: pending, prepared: done, runtime: done}
    stoppedAt: pod-network
findings:
  - key: component.starting@node3
    id: component.starting
    severity: info
    confidence: certain
    hosts: [node3]
    title: Something is still starting
    explanation: It does not work yet, and nothing shows that it is stuck.
    advice: Run doctor again with --wait 6m. After many failures the kubelet waits up to five minutes before it tries a pod again; systemctl restart kubelet cuts that short.
    evidence:
      - {host: node3, source: kube-scheduler, text: 'runs, but cannot use the API server'}
    links: []
    causedBy: []
  - key: podnet.plugin-due@node3
    id: podnet.plugin-due
    severity: info
    confidence: certain
    hosts: [node3]
    title: The network plugin is left to you
    explanation: Until one is installed, the nodes stay NotReady and the cluster's DNS waits.
    advice: Install one with the cluster's pod range, and run doctor again.
    evidence:
      - {host: "", source: config-sample.yaml, text: asks for no network plugin}
    links: []
    causedBy: []
unknown: []
--- # Chinese: 7bc614c6
{schemaVersion: 1, kind: fix, cluster: sample, digest: beb5c8a9c7bf, resumed: false, steps: [], refused: [], notes: [], afterwards: []}
--- # Chinese: 7abb5d76
schemaVersion: 1
kind: cleanup
cluster: sample
digest: 41d14b3d03ae
resumed: false
steps: []
refused:
  - {id: cleanup, reason: 'Not everything on node2 could be examined as root, so it is not cleaned.', advice: false}
  - {id: cleanup, reason: 'Not everything on node3 could be examined as root, so it is not cleaned.', advice: false}
  - {id: cleanup, reason: 'Not everything on node4 could be examined as root, so it is not cleaned.', advice: false}
notes: []
afterwards: []
