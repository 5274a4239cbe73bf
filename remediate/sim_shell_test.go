package remediate

import (
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"doctor/internal/facts"
	"doctor/remediate/internal/action"
	"doctor/remediate/internal/apply"
)

// The simulation's shell knows single facts about a host, and !, &&, || and braces to join them.
// So a guard decides here as it is written.

type simShell struct {
	w     *simWorld
	h     *simHost
	boots int
	// entry is the variable that etcdctl.entry sets.
	entry *simPeer
}

func (w *simWorld) Shell(_ context.Context, host string) (apply.Commander, error) {
	h := w.host(host)
	if !w.visible(h) {
		return nil, errors.New("no route to host")
	}
	return &simShell{w: w, h: h, boots: h.boots}, nil
}

func (s *simShell) Close() {}

func (s *simShell) Hold(ctx context.Context, _ string) (apply.Result, error) {
	return s.Run(ctx, "true", 0)
}

func (s *simShell) Run(_ context.Context, command string, _ time.Duration) (apply.Result, error) {
	s.w.mu.Lock()
	defer s.w.mu.Unlock()
	r := s.w.run
	if r.killed || !s.w.visible(s.h) || s.boots != s.h.boots {
		return apply.Result{}, apply.ErrOutcomeUnknown
	}
	var ok, played bool
	if step := r.step(); step != nil && step.Host == s.h.String() && step.Command == command {
		ok, played = s.w.play(s.h, *step)
		r.killed = r.doomed
	}
	if !played {
		words, known := parseSimCommand(command)
		if !known {
			s.w.violate(lawOfTheModel, "unknown command: %s", command)
			return apply.Result{}, apply.ErrOutcomeUnknown
		}
		ok, _ = s.list(words, true)
	}
	if ok {
		return apply.Result{}, nil
	}
	return apply.Result{Code: 1}, nil
}

// simWord is an operator, or a fact with its arguments.
type simWord struct {
	operator string
	fact     func(s *simShell, args []string) bool
	args     []string
}

// list evaluates up to a closing brace, and returns the words after it.
func (s *simShell) list(words []simWord, live bool) (bool, []simWord) {
	status, runs, negated := true, live, false
	for len(words) > 0 {
		word, value := words[0], false
		switch words = words[1:]; word.operator {
		case "}":
			return status, words
		case "!":
			negated = true
			continue
		case "\n": // under set -e
			live = live && status
			runs = live
			continue
		case "&&", "||":
			runs = live && status == (word.operator == "&&")
			continue
		case "{":
			value, words = s.list(words, runs)
		default:
			value = runs && word.fact(s, word.args)
		}
		if runs {
			status = value != negated
		}
		negated = false
	}
	return status, nil
}

var (
	simOperator = regexp.MustCompile(`^(?:(\n|&&|\|\||!|\{)|; (\}))`)
	// simCommands spares the search from matching a command more than once.
	simCommands sync.Map
)

func parseSimCommand(command string) ([]simWord, bool) {
	if words, ok := simCommands.Load(command); ok {
		return words.([]simWord), true
	}
	var words []simWord
	for rest := command; rest != ""; rest = strings.TrimLeft(rest, " ") {
		var match []string
		for _, fact := range simFacts {
			if match = fact.pattern.FindStringSubmatch(rest); match != nil {
				words = append(words, simWord{fact: fact.holds, args: unquoted(match[1:])})
				break
			}
		}
		if match == nil {
			if match = simOperator.FindStringSubmatch(rest); match == nil {
				return nil, false
			}
			words = append(words, simWord{operator: match[1] + match[2]})
		}
		rest = rest[len(match[0]):]
	}
	if len(command) < 1000 { // a record is written only once
		simCommands.Store(command, words)
	}
	return words, true
}

func unquoted(words []string) []string {
	for i, word := range words {
		if strings.HasPrefix(word, "'") {
			words[i] = strings.ReplaceAll(word[1:len(word)-1], `'\''`, "'")
		}
	}
	return words
}

type simFact struct {
	pattern *regexp.Regexp
	holds   func(s *simShell, args []string) bool
}

// factOf takes a command in which WORD stands for an argument, and ETCDCTL for the host's call of its own member.
func factOf(command string, holds func(s *simShell, args []string) bool) simFact {
	pattern := strings.NewReplacer("WORD", `((?:'[^']*'|\\'|[\w+./:,@%=-])+)`, "ETCDCTL", `ETCDCTL_API=3 \S+(?: --\S+)+`).Replace(regexp.QuoteMeta(command))
	return simFact{regexp.MustCompile("^" + pattern), holds}
}

func always(*simShell, []string) bool { return true }

func hasPath(s *simShell, args []string) bool { return s.h.has(args[0]) }

func lacksPath(s *simShell, args []string) bool { return !s.h.has(args[0]) }

const revisionCommand = `ETCDCTL endpoint status -w fields | awk '$1 == "\"Revision\"" { print $3 }'`

var simFacts = []simFact{
	factOf(action.OnlyChecks, always),
	factOf("true", always),
	factOf("[ -e WORD ]", hasPath),
	factOf("[ -f WORD ]", hasPath),
	factOf("[ -s WORD ]", func(s *simShell, args []string) bool { return s.h.files[args[0]] != "" || s.h.database(args[0]) != nil }),
	factOf("[ ! -s WORD ]", func(s *simShell, args []string) bool { return s.h.files[args[0]] == "" }),
	factOf("[ ! -e WORD ]", lacksPath),
	factOf("[ -L WORD ]", func(*simShell, []string) bool { return false }),
	factOf(`[ -z "$(find WORD -name lost+found -prune -o ! -type d -print 2>&1 | head -n 1)" ]`, lacksPath),
	// No host has a mount, a full disk, a missing tool, another program or another's identity.
	factOf(strings.Replace(action.NoMountAt("x"), "P=x", "P=WORD", 1), always),
	{regexp.MustCompile(`^\{ \[ ! -e .*du -sk .*` + regexp.QuoteMeta(action.AddUpRoom)), always},
	{regexp.MustCompile(`^unused .*`), always},
	factOf("command -v WORD", always),
	factOf("! is_busybox WORD", always),
	factOf(`[ "$(cat /etc/machine-id 2>/dev/null)" = WORD ]`, always),

	factOf("flock -n WORD true", func(s *simShell, args []string) bool { return !s.h.running || s.h.database(args[0]) != s.h.member() }),
	factOf(`set -- WORD/*.wal; [ ! -e "$1" ]`, func(s *simShell, args []string) bool { return s.h.data[strings.TrimSuffix(args[0], "/wal")] == nil }),
	factOf("grep -qF -e WORD "+facts.EtcdEnvFile, func(s *simShell, args []string) bool {
		return strings.Contains(strings.Join(s.h.variables(), "\n"), args[0])
	}),
	factOf("grep -q WORD "+facts.EtcdEnvFile, func(s *simShell, args []string) bool {
		return strings.Contains("\n"+strings.Join(s.h.variables(), "\n"), "\n"+strings.TrimPrefix(args[0], `^\( *\)`))
	}),
	factOf("systemctl show -p ActiveState etcd | grep -qE '=activ'", func(s *simShell, _ []string) bool { return s.h.wanted }),
	factOf("systemctl show -p ActiveState -- etcd.service | grep -q =activ", func(s *simShell, _ []string) bool { return s.h.wanted }),
	factOf("systemctl show -p ActiveState -- etcd.service | grep -qE '=(inactive|failed)'", func(s *simShell, _ []string) bool { return !s.h.wanted }),
	factOf(`answer=$(timeout 3 bash -c 'exec 3<>"/dev/tcp/$0/$1"' WORD 2380 2>&1) || printf '%s' "$answer" | grep -q refused`, func(s *simShell, args []string) bool {
		return s.h.reaches(s.w.host(args[0]))
	}),

	factOf("ETCDCTL get health --dial-timeout=2s --command-timeout=3s", func(s *simShell, _ []string) bool { return s.h.serves() }),
	factOf(`[ "$(`+revisionCommand+`)" = "$(cat WORD)" ]`, func(s *simShell, args []string) bool {
		return s.h.ready && strconv.Itoa(s.h.member().revision()) == s.h.files[args[0]]
	}),
	// From 3.5 on, the list needs a quorum.
	factOf("members=$(ETCDCTL member list)", func(s *simShell, _ []string) bool { return s.h.serves() || s.h.ready && s.w.version < "3.5" }),
	factOf(`entry=$(printf '%s\n' "$members" | F=WORD awk -F ', ' '$1 == ENVIRON["F"] || index("," $4 ",", "," ENVIRON["F"] ",")')`, func(s *simShell, args []string) bool {
		s.entry = s.h.entry(args[0])
		return true
	}),
	factOf(`[ -z "$entry" ]`, func(s *simShell, _ []string) bool { return s.entry == nil }),
	factOf(`[ -n "$entry" ]`, func(s *simShell, _ []string) bool { return s.entry != nil }),
	factOf(`[ "${entry##*, }" = false ]`, func(s *simShell, _ []string) bool { return s.entry != nil && !s.entry.learner }),

	factOf(`[ "$(cat /var/lib/doctor/*/progress 2>/dev/null | cksum)" = WORD ]`, func(s *simShell, args []string) bool { return s.h.progressChecksum() == args[0] }),
	factOf("umask 077", always),
	factOf("mkdir -p WORD", always),
	factOf("sync WORD WORD", always),
	factOf("sync WORD", always),
	factOf(`printf '%s\n' WORD >WORD`, func(s *simShell, args []string) bool {
		s.h.files[args[1]] = args[0]
		return true
	}),
	factOf(`printf '\n%s.' WORD >>WORD`, func(s *simShell, args []string) bool {
		s.h.files[args[1]] += "\n" + args[0] + "."
		return true
	}),
	factOf("mv WORD WORD", func(s *simShell, args []string) bool {
		s.h.rename(args[0], args[1])
		return true
	}),
	factOf("rm -f WORD WORD; rmdir WORD WORD", func(s *simShell, args []string) bool {
		delete(s.h.files, args[0])
		return true
	}),
}

// entry finds a member in the host's list by its ID or its peer URL.
func (h *simHost) entry(field string) *simPeer {
	if h.running {
		for _, p := range h.member().peers() {
			if facts.ID(p.id).String() == field || p.host.peerURL() == field {
				return &p
			}
		}
	}
	return nil
}
