package shell

import _ "embed"

//go:embed busybox.sh
var busybox string

// Busybox lets scripts that are written for GNU's tools run on a host whose tools are busybox's.
var Busybox = Compact(busybox)
