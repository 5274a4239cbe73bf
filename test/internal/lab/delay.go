package lab

import (
	"fmt"
	"time"
)

// DelayBastion gives the link between the bastion and the hosts that round trip. The kernel
// has no netem, so the bastion's address moves behind two taps with vde's wirefilter between them.
func (l *Lab) DelayBastion(roundTrip time.Duration) {
	l.t.Helper()
	l.Bastion.Sh(fmt.Sprintf(`bridge=$(ip -o link show type bridge | awk -F ': ' '{ print $2 }')
for tap in near far; do ip tuntap add $tap mode tap; ip link set $tap up; done
ip link set far master "$bridge"
ip addr del %[1]s/24 dev "$bridge"
ip addr add %[1]s/24 dev near
vde_switch --daemon --hub --tap far --sock "$HOME/vde" </dev/null >/dev/null 2>&1
setsid -f sh -c "sleep infinity | wirefilter -v $HOME/vde:tap://near -d %[2]d" </dev/null >/dev/null 2>&1`,
		bastionAddress, roundTrip.Milliseconds()/2))
	l.hosts.Sh("ip neigh flush all")
	l.hosts.WaitFor("the slow link", "ping -c 1 -W 2 "+bastionAddress)
}
