package transport

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"doctor/internal/text"
	"doctor/probes/snapshot"
)

const (
	methodKey         = "publickey"
	methodPassword    = "password"
	methodInteractive = "keyboard-interactive"
)

var (
	errNothingLeft = errors.New("no credential left to try")
	errLinkLost    = errors.New("connection lost")
	errNoAnswer    = errors.New("no answer to this question")

	// notThePassword matches hidden questions that ask for something else.
	notThePassword = regexp.MustCompile(`(?i)\b(code|otp|token|passcode|pin|one-time|new|current|yubikey|second factor)\b|验证码|动态|新的?\s*密码|当前`)
)

// authenticator offers one host its credentials, each once: the keys named for
// it, the password, then any other key. That order keeps a full agent from
// using up MaxAuthTries.
type authenticator struct {
	*attempt
	keys identities
	gate *gate

	offered          []string // by the server
	tried            []text.Text
	partial          int // methods that succeeded, where the server wants several
	passwordUsed     bool
	awaitingVerdict  bool
	passwordAccepted bool
	held             *Failure
	question         string // one that could not be answered
}

func newAuthenticator(a *attempt, keys identities) *authenticator {
	return &authenticator{attempt: a, keys: keys, gate: a.dialer.gate(gateKey{user: a.to.user, password: a.to.password})}
}

// next is called after each method that did not complete the login.
func (a *authenticator) next(ctx context.Context, state *ssh.ClientAuthContext) (ssh.AuthMethod, error) {
	if a.wire.broken.Load() {
		return nil, errLinkLost
	}
	a.dialer.stepped()
	if len(state.PartialSuccessMethods) > a.partial {
		a.settle(accepted)
	} else {
		a.settle(refused)
	}
	a.offered, a.partial = state.AllowedMethods, len(state.PartialSuccessMethods)

	takesKeys := slices.Contains(a.offered, methodKey)
	if takesKeys && len(a.keys.named) > 0 {
		return a.offerKey(ctx, &a.keys.named), nil
	}
	if a.to.password != "" && !a.passwordUsed {
		if slices.Contains(a.offered, methodPassword) {
			a.passwordUsed = true
			return ssh.PasswordCallback(func() (string, error) { return a.release(ctx, methodPassword) }), nil
		}
		if slices.Contains(a.offered, methodInteractive) {
			a.passwordUsed = true
			return ssh.KeyboardInteractive(func(_, _ string, questions []string, echoed []bool) ([]string, error) {
				return a.answer(ctx, questions, echoed)
			}), nil
		}
	}
	if takesKeys && len(a.keys.other) > 0 {
		return a.offerKey(ctx, &a.keys.other), nil
	}
	return nil, errNothingLeft
}

// offerKey offers one key, so that one which cannot sign does not end the list.
func (a *authenticator) offerKey(ctx context.Context, list *[]identity) ssh.AuthMethod {
	key := (*list)[0]
	*list = (*list)[1:]
	a.tried = append(a.tried, key.label)
	if signer, ok := key.signer.(ssh.AlgorithmSigner); ok {
		return ssh.PublicKeys(boundedSigner{AlgorithmSigner: signer, done: ctx.Done()})
	}
	return ssh.PublicKeys(key.signer)
}

// release returns the password once the gate allows it.
func (a *authenticator) release(ctx context.Context, method string) (string, error) {
	a.clock.pause()
	a.held = a.gate.enter(ctx)
	a.clock.restart(a.dialer.verdictTime)
	if a.held != nil {
		return "", errNoAnswer
	}
	a.awaitingVerdict = true
	a.tried = append(a.tried, text.Of("the password (%s)", "密码（%s）", method))
	return string(a.to.password), nil
}

// answer gives the password to one hidden question, once.
func (a *authenticator) answer(ctx context.Context, questions []string, echoed []bool) ([]string, error) {
	if len(questions) == 0 {
		return nil, nil
	}
	special := len(questions) > 1 || echoed[0] || notThePassword.MatchString(withoutNames(questions[0], a.to))
	switch {
	case special:
		a.question = excerpt(strings.Join(questions, " "))
	case !a.awaitingVerdict:
		password, err := a.release(ctx, methodInteractive)
		return []string{password}, err
	}
	// A further question does not say that the password was right: PAM may ask either way.
	return nil, errNoAnswer
}

// withoutNames drops the user and host from a prompt: a user may be called "new".
func withoutNames(question string, t *target) string {
	words := slices.DeleteFunc(strings.Fields(question), func(word string) bool {
		return strings.Contains(word, t.user+"@") || word == t.user+":" || word == t.user+"'s"
	})
	return strings.Join(words, " ")
}

func (a *authenticator) settle(result verdict) {
	if a.awaitingVerdict {
		a.awaitingVerdict, a.passwordAccepted = false, result == accepted
		a.gate.leave(a.to.name, result)
		if result != unanswered {
			a.clock.restart(a.dialer.patience)
		}
	}
}

// finish gives the gate the verdict that the end of the handshake implies.
func (a *authenticator) finish(err error) {
	switch {
	case err == nil:
		a.settle(accepted)
	case a.wasRefused(err):
		a.settle(refused)
	default:
		a.settle(unanswered)
	}
}

// wasRefused reports whether the server said no, as opposed to saying nothing.
func (a *authenticator) wasRefused(err error) bool {
	return errors.Is(err, errNothingLeft) || a.offered != nil && strings.Contains(err.Error(), "ssh: disconnect")
}

func (a *authenticator) failure(err error) *Failure {
	login := a.to.user + "@" + a.to.address()
	if a.held != nil {
		held := *a.held
		held.Detail = text.Sentences(text.Of("No login as %s.", "未能以 %s 登录。", login), held.Detail)
		return &held
	}
	parts := []text.Text{text.Of("The login as %s was refused. The server offers: %s.", "以 %s 登录被拒绝。服务器支持的认证方式：%s。",
		login, excerpt(strings.Join(a.offered, ", ")))}
	if len(a.tried) > 0 {
		parts = append(parts, text.Of("Tried: %s.", "已尝试：%s。", joinTexts(a.tried)))
	} else if a.to.password == "" && len(a.keys.problems) == 0 {
		parts = append(parts, text.Of("There is no password, and no key that it takes.", "没有提供密码，也没有服务器可接受的密钥。"))
	}
	if a.to.password != "" && !a.passwordUsed {
		parts = append(parts, text.Of("It does not take passwords.", "服务器不接受密码登录。"))
	}
	if a.partial > 0 {
		parts = append(parts, text.Of("One credential was accepted, but it requires another.", "已有一项凭据通过，但服务器还要求其他认证。"))
	}
	if a.question != "" {
		parts = append(parts, text.Of("It asked %q, which doctor does not answer: a one-time code or a password change needs a person.",
			"服务器询问 %q，doctor 不会作答：一次性验证码或修改密码需要人工完成。", a.question))
	}
	if !errors.Is(err, errNothingLeft) {
		_, reason, _ := strings.Cut(err.Error(), "ssh: disconnect, ")
		parts = append(parts, text.Of("It then hung up (%s).", "随后服务器断开了连接（%s）。", excerpt(reason)))
	}
	return &Failure{Kind: snapshot.AuthFailed, Detail: text.Sentences(append(parts, a.keys.problems...)...)}
}

func joinTexts(items []text.Text) text.Text {
	var en, zh []string
	for _, item := range items {
		en, zh = append(en, item.EN), append(zh, item.ZH)
	}
	return text.Text{EN: text.List(en).EN, ZH: text.List(zh).ZH}
}

// boundedSigner gives up with its login, since an agent can wait for ever.
type boundedSigner struct {
	ssh.AlgorithmSigner
	done <-chan struct{}
}

func (s boundedSigner) SignWithAlgorithm(random io.Reader, data []byte, algorithm string) (*ssh.Signature, error) {
	return await(s.done, func() (*ssh.Signature, error) {
		return s.AlgorithmSigner.SignWithAlgorithm(random, data, algorithm)
	}, func(*ssh.Signature) {})
}
