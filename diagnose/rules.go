package diagnose

import (
	_ "doctor/diagnose/internal/rules/containers"   // the runtime, its images and the kubelet
	_ "doctor/diagnose/internal/rules/controlplane" // the API server, and joining it
	_ "doctor/diagnose/internal/rules/etcd"         // members, their data and their quorum
	_ "doctor/diagnose/internal/rules/host"         // a machine's kernel, disks, programs and clock
	_ "doctor/diagnose/internal/rules/install"      // the installer's file, the logins, and what earlier runs have left
	_ "doctor/diagnose/internal/rules/network"      // addresses, routes, firewalls, proxies and the endpoint
	_ "doctor/diagnose/internal/rules/pki"          // certificates
)
