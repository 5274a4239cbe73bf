package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/term"

	"doctor/cmd/doctor/internal/render"
	"doctor/internal/text"
)

func (a *app) canAsk() bool {
	_, ok := terminal(a.stdin)
	return ok
}

// askSecret reads a line without echo. Without a terminal it reads one from standard input.
func (a *app) askSecret(ctx context.Context, prompt text.Text) (string, error) {
	read := func() ([]byte, error) { return readLine(a.stdin) }
	label := strings.TrimRight(a.say(prompt), ":： ")
	if fd, ok := terminal(a.stdin); ok {
		// Ctrl-C leaves the read pending, and with it the echo off.
		if state, err := term.GetState(fd); err == nil {
			defer func() { _ = term.Restore(fd, state) }()
		}
		fmt.Fprint(a.stderr, render.Escape(a.say(text.Of("%s: ", "%s：", label))))
		defer fmt.Fprintln(a.stderr)
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}

	secret, err := interruptible(ctx, read)
	switch {
	case ctx.Err() != nil:
		return "", interrupted()
	case err != nil:
		return "", text.Errorf("%s: no answer was given", "%s：没有得到输入", label).
			WithHint(text.Of("Run doctor on a terminal, or send the answer to its standard input.", "请在终端中运行 doctor，或通过标准输入提供。"))
	}
	return string(secret), nil
}

// agrees reads the answer to a question that has been shown. No answer is no.
func (a *app) agrees(ctx context.Context) bool {
	line, err := interruptible(ctx, func() ([]byte, error) { return readLine(a.stdin) })
	if err != nil {
		fmt.Fprintln(a.stderr)
		return false
	}
	return slices.Contains([]string{"y", "yes", "是"}, strings.ToLower(strings.TrimSpace(string(line))))
}

// interruptible gives up on a read at Ctrl-C, since a terminal or a pipe may never end.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, interrupted()
	}
}

func interrupted() error {
	return text.Errorf("interrupted", "已中断").WithHint(text.Of("Nothing was changed.", "没有做任何改动。"))
}

// readLine reads no further than the line's end, which leaves the next answer in r.
func readLine(r io.Reader) ([]byte, error) {
	const maxBytes = 4096
	var line []byte
	for next := make([]byte, 1); len(line) < maxBytes; {
		_, err := io.ReadFull(r, next)
		if errors.Is(err, io.EOF) && len(line) > 0 {
			break
		}
		if err != nil {
			return nil, err
		}
		if next[0] == '\n' {
			break
		}
		line = append(line, next[0])
	}
	return []byte(strings.TrimSuffix(string(line), "\r")), nil
}
