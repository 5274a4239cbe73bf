package probes

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"doctor/probes/snapshot"
)

// helloPadding makes our first message fill a packet, so that one handshake tries large packets both ways.
var helloPadding = append([]string{"http/1.1", "h2"}, slices.Repeat([]string{strings.Repeat("-", 250)}, 8)...)

// packetSizes are the MTUs of common links and tunnels. The last needs jumbo frames.
var packetSizes = []int{200, 576, 1000, 1200, 1280, 1350, 1400, 1420, 1450, 1480, 1500, 2100}

// packetOverhead is the IPv4 and TCP headers, with timestamps.
const packetOverhead = 52

var errSeenEnough = errors.New("the certificate has arrived")

// handshake starts TLS and hangs up once the server has shown its certificate.
func (v *visit) handshake(ctx context.Context, conn net.Conn, to target, dial *snapshot.Dial) {
	var served *snapshot.Certificate
	client := tls.Client(conn, &tls.Config{
		InsecureSkipVerify: true, // nothing is sent; the certificate is evidence
		NextProtos:         helloPadding,
		CurvePreferences:   []tls.CurveID{tls.X25519, tls.CurveP256},
		VerifyConnection: func(state tls.ConnectionState) error {
			served = &v.chains.add(state.PeerCertificates)[0]
			// Closing first keeps our alert out of etcd's log, where it would read as a bad certificate.
			_ = conn.Close()
			return errSeenEnough
		},
	})
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = client.Handshake() // it always fails; served tells how far it came
	}()

	var sizing sync.WaitGroup
	var passed, lost int
	err := v.waitOut(ctx, done, func() {
		if to.sizePackets {
			sizing.Go(func() { passed, lost = v.sizePackets(ctx, to.address) })
		}
	})
	sizing.Wait()
	switch {
	case isClosed(done) && served != nil:
		dial.Handshake, dial.Served = snapshot.Answered, served
	// Among slow hosts the wait can outlast the server's own, which then ends a handshake that has hung.
	case errors.Is(err, syscall.ETIMEDOUT), passed > 0 && lost > 0 && ctx.Err() == nil:
		dial.Handshake, dial.LargestPassed, dial.SmallestLost = snapshot.Hung, passed, lost
	case err == nil && ctx.Err() == nil:
		dial.Handshake = snapshot.Broken
	}
}

// sizePackets finds which sizes of packet reach a TLS server, without ping. A
// server answers a malformed record only when all of it has arrived.
func (v *visit) sizePackets(ctx context.Context, address string) (largestPassed, smallestLost int) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	answers := make([]<-chan struct{}, len(packetSizes))
	var waiting sync.WaitGroup
	for i, size := range packetSizes {
		waiting.Go(func() {
			if answers[i] = v.sendRecord(ctx, address, size); answers[i] != nil {
				_ = v.waitOut(ctx, answers[i], func() {}) // judged below, when late answers have had their chance
			}
		})
	}
	waiting.Wait()
	if !isClosed(answers[0]) || isClosed(answers[len(answers)-1]) {
		return sizesAnswered(answers)
	}
	// A server that is merely slow would not answer small packets both before and after a wait for the large ones.
	answersAgain := func() bool {
		later := v.sendRecord(ctx, address, packetSizes[0])
		return later != nil && v.waitOut(ctx, later, func() {}) == nil
	}
	if !answersAgain() || v.waitOut(ctx, answers[len(answers)-1], func() {}) != nil && !answersAgain() {
		return 0, packetSizes[0]
	}
	return sizesAnswered(answers)
}

// sizesAnswered leaves out the sizes that could not be sent.
func sizesAnswered(answers []<-chan struct{}) (largestPassed, smallestLost int) {
	for i, answer := range answers {
		switch {
		case isClosed(answer):
			largestPassed, smallestLost = packetSizes[i], 0
		case answer != nil && smallestLost == 0:
			smallestLost = packetSizes[i]
		}
	}
	return largestPassed, smallestLost
}

// sendRecord sends one packet of that size, and returns a channel that the answer closes; or nil if it cannot connect.
func (v *visit) sendRecord(ctx context.Context, address string, packetSize int) <-chan struct{} {
	conn, err := v.connect(ctx, address, func() {})
	if err != nil {
		return nil
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	const headerSize = 5
	record := make([]byte, packetSize-packetOverhead)
	copy(record, []byte{22, 3, 1}) // a TLS handshake record
	binary.BigEndian.PutUint16(record[3:], uint16(len(record)-headerSize))
	answered := make(chan struct{})
	go func() {
		if isAnswered(conn, record) && ctx.Err() == nil {
			close(answered)
		}
	}()
	return answered
}

// isAnswered takes an alert for an answer, and a prompt hang-up too. A late one is a server
// that gives up on a packet which never came, as etcd does after 5 s.
func isAnswered(conn net.Conn, record []byte) bool {
	sent := time.Now()
	_, err := conn.Write(record)
	if err == nil {
		_, err = conn.Read(make([]byte, 1))
	}
	return err == nil || time.Since(sent) < patience
}
