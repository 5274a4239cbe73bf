--- # Chinese: 6ae30b31
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
findings:
  - key: etcd.stopped@node1
    id: etcd.stopped
    severity: error
    confidence: possible
    hosts: [node1]
    title: etcd does not start, for a reason that doctor does not know
    explanation: It is set up to run, and exits instead.
    advice: Read its whole log. Do not delete the data directory to get past this.
    evidence:
      - {host: node1, source: etcd.service, text: 'failed (failed), enabled'}
      - host: node1
        source: journalctl -u etcd
        text: 'etcd.service: Failed at step CHDIR spawning /usr/local/bin/etcd: No such file or directory'
    links: []
    causedBy: []
  - key: etcd.quorum-lost@node1
    id: etcd.quorum-lost
    severity: error
    confidence: certain
    hosts: [node1]
    title: etcd has no quorum
    explanation: etcd works only while more than half of its members run and reach each other. Until then it has no leader, and every health check is refused or times out.
    advice: Bring the absent members back first. If they are gone for good, rebuild from a surviving member or a backup. Never use --force-new-cluster while another member may still run.
    evidence:
      - {host: node1, source: etcd, text: does not run}
    links: []
    causedBy: [etcd.stopped@node1]
unknown: []
--- # Chinese: 69127fd5
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - {id: etcd.quorum-lost, reason: 'Mend etcd.stopped on node1 first, then run doctor fix again.', advice: false}
  - id: etcd.stopped
    reason: doctor does not repair this itself. Read its whole log. Do not delete the data directory to get past this.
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
