--- # Chinese: 79b9ac25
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
  - name: node3
    reachable: true
    incomplete: false
    stages:
      control-plane: not-needed
      dns: not-needed
      etcd: not-needed
      joined: done
      pod-network: not-needed
      prepared: done
      runtime: done
findings:
  - key: component.failed@node2
    id: component.failed
    severity: error
    confidence: likely
    hosts: [node2]
    title: kube-scheduler does not work
    explanation: It should work by now, and all that it needs does. doctor has no rule for this failure, and so offers no repair. The evidence leads to /etc/kubernetes/scheduler.conf.
    advice: 'Start from its error. Put right the file or setting that the evidence shows, restart it (for a static pod: systemctl restart kubelet), and run doctor again. Do not reset the host.'
    evidence:
      - {host: node2, source: kube-scheduler, text: 'runs, but cannot use the API server'}
      - host: node2
        source: /var/log/pods/kube-system_kube-scheduler-node2_660e82255340e790a2fde196427d1c80/kube-scheduler/1.log
        text: '60 times lately: E0104 13:21:07.479168       1 reflector.go:205] "Failed to watch" err="failed to list *v1.PodDisruptionBudget: Get \"https://192.0.2.12:6444/apis/policy/v1/poddisruptionbudgets?limit=500&resourceVersion=0\": dial tcp 192.0.2.12:6444: connect: connection refused" logger="UnhandledError" reflector="k8s.io/client-go/informers/factory.go:160" type="*v1.PodDisruptionBudget"'
      - {host: node2, source: '/etc/kubernetes/scheduler.conf:5', text: 'server: https://192.0.2.12:6444'}
      - {host: node2, source: /etc/kubernetes/scheduler.conf, text: 'was changed 28 s ago, after all its other files'}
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
