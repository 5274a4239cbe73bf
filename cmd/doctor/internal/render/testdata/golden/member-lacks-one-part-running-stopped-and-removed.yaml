--- # Chinese: 48efe94d
schemaVersion: 1
cluster: sample
verdict: unfinished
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
    stages: {control-plane: pending, dns: pending, etcd: done, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: runtime
findings:
  - key: leftover.etcd-state@node3
    id: leftover.etcd-state
    severity: warning
    confidence: certain
    hosts: [node3]
    title: An etcd member has its data, but lacks a file that it starts from
    explanation: It needs its unit or manifest, its settings, and the program that they name.
    advice: Put back what is missing. Do not move or delete the data. It still runs, but could not be started again. If the program's path is mistyped, systemctl cat etcd shows where it is set.
    evidence:
      - host: node3
        source: /var/lib/etcd/member/wal
        text: data of member dc6aba3758227360 in cluster 9f665e8e9068d1af
      - {host: node3, source: etcd.service, text: 'active (running), enabled'}
      - {host: node3, source: /usr/local/bin/etcd, text: does not exist}
    links: []
    causedBy: []
unknown: []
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
