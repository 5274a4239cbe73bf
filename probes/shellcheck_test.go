//go:build shellcheck

package probes

import (
	"testing"

	"doctor/internal/testkit/shellcheck"
)

func TestShellcheckOnTheProbes(t *testing.T) {
	shellcheck.Check(t, map[string]string{"library": "nonce=n\n" + library() + repairLibrary()})
}
