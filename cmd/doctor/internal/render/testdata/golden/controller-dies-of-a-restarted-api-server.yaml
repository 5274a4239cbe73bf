--- # Chinese: 2b57fb17
schemaVersion: 1
cluster: sample
verdict: not-ready
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: starting, dns: unknown, etcd: done, joined: done, pod-network: unknown, prepared: done, runtime: done}
    stoppedAt: control-plane
  - name: node2
    reachable: true
    incomplete: false
    stages:
      control-plane: not-needed
      dns: not-needed
      etcd: done
      joined: not-needed
      pod-network: not-needed
      prepared: done
      runtime: not-needed
  - name: node3
    reachable: true
    incomplete: false
    stages:
      control-plane: not-needed
      dns: not-needed
      etcd: done
      joined: not-needed
      pod-network: not-needed
      prepared: done
      runtime: not-needed
findings:
  - key: apiserver.bad-config@node1
    id: apiserver.bad-config
    severity: warning
    confidence: likely
    hosts: [node1]
    title: A copy of the API server's manifest lies beside it
    explanation: The kubelet loads every file in that directory, whatever its ending, so it may run the old copy and ignore your changes.
    advice: Move the copy out of /etc/kubernetes/manifests.
    evidence:
      - {host: node1, source: /etc/kubernetes/manifests/kube-apiserver.yaml.bak, text: describes the API server too}
    links: []
    causedBy: []
  - key: component.starting@node1
    id: component.starting
    severity: info
    confidence: certain
    hosts: [node1]
    title: Something is still starting
    explanation: It does not work yet, and nothing shows that it is stuck.
    advice: Run doctor again with --wait 6m. After many failures the kubelet waits up to five minutes before it tries a pod again; systemctl restart kubelet cuts that short.
    evidence:
      - {host: node1, source: kube-controller-manager, text: 'runs, but has not opened its port'}
      - {host: node1, source: kube-scheduler, text: 'runs, but cannot use the API server'}
    links: []
    causedBy: []
unknown:
  - host: node1
    check: pod network
    reason: 'it was not looked at: the snapshot is from an earlier release, or the control plane was left out'
--- # Chinese: 58a872e4
{schemaVersion: 1, kind: fix, cluster: sample, digest: 34a82d23110c, resumed: false, steps: [], refused: [], notes: [], afterwards: []}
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
