--- # Chinese: 4f8f1f29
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
    stages:
      control-plane: failed
      dns: not-needed
      etcd: not-needed
      joined: starting
      pod-network: not-needed
      prepared: done
      runtime: done
    stoppedAt: control-plane
findings:
  - key: apiserver.bad-config@node2
    id: apiserver.bad-config
    severity: error
    confidence: certain
    hosts: [node2]
    title: The API server's manifest is wrong
    explanation: An argument is rejected, or names a file that is not there or not mounted into the pod. etcd is not at fault. The evidence leads to /etc/kubernetes/manifests/kube-apiserver.yaml.
    advice: Correct /etc/kubernetes/manifests/kube-apiserver.yaml, and the installer's file too if the argument comes from there. If the pod has not come back in a minute, restart the kubelet. Keep backups outside that directory.
    evidence:
      - host: node2
        source: /var/log/pods/kube-system_kube-apiserver-node2_d400d2e508bf02b2230c221388970d98/kube-apiserver/1.log
        text: 'Error: invalid argument "maybe" for "--allow-privileged" flag: strconv.ParseBool: parsing "maybe": invalid syntax'
      - {host: node2, source: '/etc/kubernetes/manifests/kube-apiserver.yaml:16', text: '- --allow-privileged=maybe'}
      - host: node2
        source: /etc/kubernetes/manifests/kube-apiserver.yaml
        text: was changed 2 min ago, after all its other files
      - {host: node2, source: --allow-privileged, text: 'maybe here, but true where it works (node1)'}
    links: []
    causedBy: []
  - key: apiserver.down@node2
    id: apiserver.down
    severity: error
    confidence: certain
    hosts: [node2]
    title: The API server does not answer
    explanation: kubeadm has written its manifest, but it does not run or keeps exiting. The installer only sees a time-out, or a refusal on port 6443.
    advice: 'Mend what causes it. If doctor names nothing, read its log: crictl logs $(crictl ps -a -q --name kube-apiserver | head -n 1). After many failures the kubelet waits up to five minutes before it tries again; systemctl restart kubelet cuts that short.'
    evidence:
      - {host: node2, source: kube-apiserver, text: does not run}
      - host: node2
        source: /var/log/pods/kube-system_kube-apiserver-node2_d400d2e508bf02b2230c221388970d98/kube-apiserver/1.log
        text: 'Error: invalid argument "maybe" for "--allow-privileged" flag: strconv.ParseBool: parsing "maybe": invalid syntax'
    links: []
    causedBy: [apiserver.bad-config@node2]
unknown: []
--- # Chinese: 5e02c628
schemaVersion: 1
kind: fix
cluster: sample
digest: 34a82d23110c
resumed: false
steps: []
refused:
  - id: apiserver.bad-config
    reason: doctor does not repair this itself. Correct /etc/kubernetes/manifests/kube-apiserver.yaml, and the installer's file too if the argument comes from there. If the pod has not come back in a minute, restart the kubelet. Keep backups outside that directory.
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
