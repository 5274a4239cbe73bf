--- # Chinese: bc1ed0cf
schemaVersion: 1
cluster: sample
verdict: unfinished
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: done, joined: pending, pod-network: pending, prepared: done, runtime: done}
    stoppedAt: control-plane
findings:
  - key: leftover.etcd-state@node1
    id: leftover.etcd-state
    severity: warning
    confidence: certain
    hosts: [node1]
    title: An etcd member has its data, but lacks a file that it starts from
    explanation: It needs its unit or manifest, its settings, and the program that they name.
    advice: Put back what is missing. Do not move or delete the data. It still runs, but could not be started again.
    evidence:
      - host: node1
        source: /var/lib/etcd/member/wal
        text: data of member 4b8b990a49204b03 in cluster 3617a2a0635ad51c
      - {host: node1, source: etcd.service, text: 'active (running), enabled'}
      - {host: node1, source: /etc/etcd.env, text: does not exist}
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
