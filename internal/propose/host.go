package propose

import "doctor/internal/facts/machine"

// TurnSwapOff does so now and for later boots.
type TurnSwapOff struct {
	proposal
	Host string
}

// SetKernelSetting gives a sysctl its value, now and for later boots.
type SetKernelSetting struct {
	proposal
	Host    string
	Setting machine.Sysctl
}

// NameLocalhost has /etc/hosts give localhost the address 127.0.0.1, and no other host's.
type NameLocalhost struct {
	proposal
	Host string
}

// RestoreLabels gives a path the SELinux labels that the policy has for it.
type RestoreLabels struct {
	proposal
	Host, Path string
	Program    string // the one that was denied
}

// SynchroniseClock turns on the host's time service.
type SynchroniseClock struct {
	proposal
	Host   string
	Behind bool
}
