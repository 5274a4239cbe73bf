--- # Chinese: 95fee539
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: done, dns: not-needed, etcd: done, joined: done, pod-network: not-needed, prepared: done, runtime: done}
  - name: node2
    reachable: true
    incomplete: false
    stages: {control-plane: failed, dns: not-needed, etcd: done, joined: done, pod-network: not-needed, prepared: done, runtime: done}
    stoppedAt: control-plane
findings:
  - key: component.failed@node2
    id: component.failed
    severity: error
    confidence: likely
    hosts: [node2]
    title: kube-controller-manager does not work
    explanation: It should work by now, and all that it needs does. doctor has no rule for this failure, and so offers no repair. The evidence leads to /etc/kubernetes/controller-manager.conf.
    advice: 'Start from its error. Put right the file or setting that the evidence shows, restart it (for a static pod: systemctl restart kubelet), and run doctor again. Do not reset the host.'
    evidence:
      - {host: node2, source: kube-controller-manager, text: 'runs, but cannot use the API server'}
      - host: node2
        source: /var/log/pods/kube-system_kube-controller-manager-node2_92e5e4bfc2ea717fa717916ea1c259c9/kube-controller-manager/0.log
        text: '4 times lately: E0104 16:34:19.994172       1 leaderelection.go:448] error retrieving resource lock kube-system/kube-controller-manager: Get "https://192.0.2.12:6445/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/kube-controller-manager?timeout=5s": net/http: request canceled while waiting for connection (Client.Timeout exceeded while awaiting headers)'
      - {host: node2, source: '/etc/kubernetes/controller-manager.conf:5', text: 'server: https://192.0.2.12:6445'}
    links: []
    causedBy: []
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
unknown: []
--- # Chinese: ce81e445
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: component.failed
    reason: 'doctor does not repair this itself. Start from its error. Put right the file or setting that the evidence shows, restart it (for a static pod: systemctl restart kubelet), and run doctor again. Do not reset the host.'
    advice: true
notes: []
afterwards: []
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
