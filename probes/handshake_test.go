package probes

import (
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestAServerThatGivesUpHasNotAnswered(t *testing.T) {
	for name, c := range map[string]struct {
		after       time.Duration
		alert, want bool
	}{
		"an alert":         {0, true, true},
		"a late alert":     {5 * time.Second, true, true},
		"a prompt hang-up": {prompt, false, true},
		"a late hang-up":   {5 * time.Second, false, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, server := net.Pipe()
			go func() {
				defer server.Close()
				_, _ = server.Read(make([]byte, 1))
				if time.Sleep(c.after); c.alert {
					_, _ = server.Write([]byte{21})
				}
			}()
			if got := isAnswered(client, []byte{22}); got != c.want {
				t.Errorf("%s: answered is %t", name, got)
			}
		})
	}
}
