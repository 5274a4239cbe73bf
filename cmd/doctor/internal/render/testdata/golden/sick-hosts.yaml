--- # Chinese: cbd33610
schemaVersion: 1
cluster: sample
verdict: broken
hosts:
  - name: node1
    reachable: true
    incomplete: false
    stages: {control-plane: pending, dns: pending, etcd: failed, joined: pending, pod-network: pending, prepared: done, runtime: pending}
    stoppedAt: etcd
  - name: node2
    reachable: false
    incomplete: false
    stages:
      control-plane: not-needed
      dns: unknown
      etcd: not-needed
      joined: unknown
      pod-network: unknown
      prepared: unknown
      runtime: unknown
  - name: node3
    reachable: false
    incomplete: false
    stages:
      control-plane: not-needed
      dns: unknown
      etcd: not-needed
      joined: unknown
      pod-network: unknown
      prepared: unknown
      runtime: unknown
  - name: node4
    reachable: false
    incomplete: false
    stages:
      control-plane: not-needed
      dns: unknown
      etcd: not-needed
      joined: unknown
      pod-network: unknown
      prepared: unknown
      runtime: unknown
  - name: node5
    reachable: true
    incomplete: true
    stages:
      control-plane: not-needed
      dns: pending
      etcd: not-needed
      joined: pending
      pod-network: pending
      prepared: pending
      runtime: pending
    stoppedAt: prepared
  - name: node6
    reachable: true
    incomplete: true
    stages:
      control-plane: not-needed
      dns: pending
      etcd: not-needed
      joined: pending
      pod-network: pending
      prepared: done
      runtime: pending
    stoppedAt: runtime
  - name: node7
    reachable: true
    incomplete: false
    stages:
      control-plane: not-needed
      dns: pending
      etcd: not-needed
      joined: pending
      pod-network: pending
      prepared: done
      runtime: pending
    stoppedAt: runtime
  - name: node8
    reachable: true
    incomplete: true
    stages:
      control-plane: not-needed
      dns: pending
      etcd: not-needed
      joined: pending
      pod-network: pending
      prepared: pending
      runtime: pending
    stoppedAt: prepared
  - name: node9
    reachable: true
    incomplete: false
    stages:
      control-plane: not-needed
      dns: pending
      etcd: not-needed
      joined: pending
      pod-network: pending
      prepared: done
      runtime: unknown
    stoppedAt: joined
findings:
  - key: etcd.stopped@node1
    id: etcd.stopped
    severity: error
    confidence: certain
    hosts: [node1]
    title: etcd is stopped
    explanation: Nothing is wrong with it that doctor can see; it is just not started.
    advice: Run systemctl enable --now --no-block etcd on all stopped members together, since a lone member waits for the others.
    evidence:
      - {host: node1, source: etcd.service, text: 'inactive (dead), enabled'}
      - host: node1
        source: /var/lib/etcd/member/wal
        text: data of member 4b8b990a49204b03 in cluster 3617a2a0635ad51c
    links: []
    causedBy: []
  - key: ssh.unreachable@node2,node3
    id: ssh.unreachable
    severity: error
    confidence: certain
    hosts: [node2, node3]
    title: The host cannot be reached over SSH
    explanation: 'Nothing is known about it: it counts as neither empty nor healthy, and no repair that depends on its etcd data is offered.'
    advice: Check that it is powered on, and that the address and port in the file are right. A refusal means no sshd on that port; a time-out means a filter, a wrong route or a jump host that was not used.
    evidence:
      - host: node2
        source: ssh
        text: '192.0.2.12:22: connection timed out after 5s. The host is off, a firewall drops the packets, or a jump host is needed.'
      - host: node3
        source: ssh
        text: 192.0.2.13:22 accepted the connection but sent no SSH banner in 5s. sshd is stuck or overloaded, or something else listens there.
    links: []
    causedBy: []
  - key: ssh.unreachable@node4
    id: ssh.unreachable
    severity: error
    confidence: certain
    hosts: [node4]
    title: The login works, but no shell starts
    explanation: 'Nothing is known about it: it counts as neither empty nor healthy, and no repair that depends on its etcd data is offered.'
    advice: 'Log in by hand and see what hangs or exits: an expired password, a login script, a home directory on a dead mount, or a host that is out of memory.'
    evidence:
      - host: node4
        source: ssh
        text: 'root logged in, but no shell started. It timed out: an rc file, PAM or the home directory may be hanging.'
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
unknown:
  - {host: node2, check: all, reason: doctor could not log in}
  - {host: node3, check: all, reason: doctor could not log in}
  - {host: node4, check: all, reason: doctor could not log in}
  - {host: node5, check: disk /var/lib/containerd, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node5, check: disk /var/lib/kubelet, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node5, check: file /etc/etcd.env, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node5, check: file /etc/fstab, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node5, check: file /etc/hosts, reason: it did not finish in time (--timeout 2m waits longer)}
  - host: node5
    check: file /etc/kubernetes/kubeadm-config.yaml
    reason: it did not finish in time (--timeout 2m waits longer)
  - host: node5
    check: file /etc/kubernetes/manifests/etcd.yaml
    reason: it did not finish in time (--timeout 2m waits longer)
  - host: node5
    check: file /etc/kubernetes/manifests/kube-apiserver.yaml
    reason: it did not finish in time (--timeout 2m waits longer)
  - host: node5
    check: file /var/lib/kubelet/config.yaml
    reason: it did not finish in time (--timeout 2m waits longer)
  - host: node5
    check: file /var/lib/kubelet/kubeadm-flags.env
    reason: it did not finish in time (--timeout 2m waits longer)
  - {host: node5, check: paths install, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node5, check: records /var/lib/doctor, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node6, check: addresses, reason: it printed more than the limit}
  - {host: node6, check: listeners, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node6, check: processes, reason: it did not finish in time (--timeout 2m waits longer)}
  - {host: node6, check: routes, reason: the connection or the run ended first}
  - {host: node8, check: disk /var/lib/containerd, reason: the connection or the run ended first}
  - {host: node8, check: disk /var/lib/kubelet, reason: the connection or the run ended first}
  - {host: node8, check: file /etc/etcd.env, reason: the connection or the run ended first}
  - {host: node8, check: file /etc/fstab, reason: the connection or the run ended first}
  - {host: node8, check: file /etc/hosts, reason: the connection or the run ended first}
  - {host: node8, check: file /etc/kubernetes/kubeadm-config.yaml, reason: the connection or the run ended first}
  - {host: node8, check: file /etc/kubernetes/manifests/etcd.yaml, reason: the connection or the run ended first}
  - host: node8
    check: file /etc/kubernetes/manifests/kube-apiserver.yaml
    reason: the connection or the run ended first
  - {host: node8, check: file /etc/resolv.conf, reason: the connection or the run ended first}
  - {host: node8, check: file /var/lib/kubelet/config.yaml, reason: the connection or the run ended first}
  - {host: node8, check: file /var/lib/kubelet/kubeadm-flags.env, reason: the connection or the run ended first}
  - {host: node8, check: listeners, reason: the connection or the run ended first}
  - {host: node8, check: machine, reason: the connection or the run ended first}
  - {host: node8, check: paths install, reason: the connection or the run ended first}
  - {host: node8, check: processes, reason: the connection or the run ended first}
  - {host: node8, check: programs, reason: the connection or the run ended first}
  - {host: node8, check: proxies, reason: the connection or the run ended first}
  - {host: node8, check: records /var/lib/doctor, reason: the connection or the run ended first}
  - {host: node9, check: runtime.down, reason: containerd did not answer in time}
--- # Chinese: df398998
schemaVersion: 1
kind: fix
cluster: sample
digest: 76c2edfe3d1c
resumed: false
steps:
  - host: node1
    action: start-etcd
    command: |-
      systemctl reset-failed etcd 2>/dev/null || true
      systemctl start --no-block etcd
    reason: Start the member.
    reversible: true
    risk: medium
    cause: etcd.stopped
    guards: []
    premises: ['the start overwrites no history, and founds no cluster beside data']
    verify:
      - {host: node1, command: systemctl show -p ActiveState etcd | grep -qE '=activ', that: systemd is starting etcd}
    undo: [systemctl stop etcd]
  - host: node1
    action: await-etcd
    command: ETCDCTL_API=3 /usr/local/bin/etcdctl --endpoints=https://192.0.2.11:2379 --cacert=/etc/ssl/etcd/ssl/ca.pem --cert=/etc/ssl/etcd/ssl/member-node1.pem --key=/etc/ssl/etcd/ssl/member-node1-key.pem get health --dial-timeout=2s --command-timeout=3s
    reason: Wait until this member works.
    reversible: true
    risk: low
    cause: etcd.quorum-lost
    guards: []
    premises: []
    verify:
      - host: node1
        command: ETCDCTL_API=3 /usr/local/bin/etcdctl --endpoints=https://192.0.2.11:2379 --cacert=/etc/ssl/etcd/ssl/ca.pem --cert=/etc/ssl/etcd/ssl/member-node1.pem --key=/etc/ssl/etcd/ssl/member-node1-key.pem get health --dial-timeout=2s --command-timeout=3s
        that: etcd on node1 is in a working quorum
    undo: []
refused:
  - id: ssh.unreachable
    reason: doctor does not repair this itself. Check that it is powered on, and that the address and port in the file are right. A refusal means no sshd on that port; a time-out means a filter, a wrong route or a jump host that was not used.
    advice: true
notes: []
afterwards: []
--- # Chinese: 5a834391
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
  - {id: cleanup, reason: 'Not everything on node4 could be examined as root, so it is not cleaned.', advice: false}
  - id: cleanup
    reason: 'Not everything on node5 could be examined as root, so it is not cleaned. These probes gave no answer: file, paths. Run doctor to look for the cause.'
    advice: false
  - id: cleanup
    reason: 'Not everything on node6 could be examined as root, so it is not cleaned. These probes gave no answer: addresses, listeners, processes. Run doctor to look for the cause.'
    advice: false
  - {id: cleanup, reason: 'Not everything on node7 could be examined as root, so it is not cleaned.', advice: false}
  - id: cleanup
    reason: 'Not everything on node8 could be examined as root, so it is not cleaned. These probes gave no answer: file, listeners, paths, processes. Run doctor to look for the cause.'
    advice: false
  - {id: cleanup, reason: 'Not everything on node9 could be examined as root, so it is not cleaned.', advice: false}
notes: []
afterwards: []
