package lab

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

const (
	commandLimit = 5 * time.Minute
	searchPath   = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
)

// withoutKernelPowers starts a command that cannot set the machine's clock, load a module or
// reboot. Entering a namespace gives up none of that by itself.
var withoutKernelPowers = []string{"setpriv", "--bounding-set=-sys_time,-sys_module,-sys_boot,-sys_rawio,-syslog"}

// run returns both output streams without the final newline.
func run(stdin string, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.WaitDelay = 2 * time.Second // a background job may keep the output open
	raw, err := cmd.CombinedOutput()
	output := strings.TrimRight(string(raw), "\n")
	if err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return output, fmt.Errorf("%w\n%s", err, output)
	}
	return output, nil
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}
