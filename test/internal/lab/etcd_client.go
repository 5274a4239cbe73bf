package lab

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"time"
)

// Client is an application on a member's own host, which no fault on the wire keeps from that member.
// It holds its connection, so a write costs far less than a run of etcdctl. It needs etcd 3.4 or later.
type Client struct {
	http *http.Client
}

// Client returns a client of the host's member. Its methods return errors, so any goroutine may call them.
func (e *EtcdCluster) Client(h *Host) *Client {
	e.lab.t.Helper()
	ca, cert, key := e.clientFiles(h)
	pair, err := tls.X509KeyPair([]byte(h.ReadFile(cert)), []byte(h.ReadFile(key)))
	e.lab.check(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(h.ReadFile(ca)))
	transport := &http.Transport{
		TLSClientConfig:     &tls.Config{Certificates: []tls.Certificate{pair}, RootCAs: roots},
		TLSHandshakeTimeout: 10 * time.Second,
		DialContext:         func(context.Context, string, string) (net.Conn, error) { return h.dial(e.ClientPort) },
	}
	e.lab.t.Cleanup(transport.CloseIdleConnections)
	return &Client{&http.Client{Transport: transport}}
}

// dial connects to a port on the host's loopback. The test's own process has no way into the lab's network.
func (h *Host) dial(port int) (net.Conn, error) {
	argv := append(h.enter(), "socat", "-t0", "-", fmt.Sprintf("TCP:127.0.0.1:%d", port))
	relay := exec.Command(argv[0], argv[1:]...)
	near, far := net.Pipe()
	relay.Stdout = far
	input, err := relay.StdinPipe()
	if err == nil {
		err = relay.Start()
	}
	if err != nil {
		return nil, err
	}
	go func() {
		_, _ = io.Copy(input, far)
		_ = input.Close()
	}()
	go func() {
		_ = relay.Wait()
		_ = far.Close()
	}()
	return near, nil
}

func (c *Client) call(limit time.Duration, method string, request, response any) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://localhost/v3/"+method, bytes.NewReader(must(json.Marshal(request))))
	if err != nil {
		return err
	}
	// Without a leader, etcd then says so at once.
	post.Header.Set("Grpc-Metadata-Hasleader", "true")
	answer, err := c.http.Do(post)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		return err
	}
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", answer.Status, body)
	}
	return json.Unmarshal(body, response)
}

// Put writes a key. No error means that etcd has acknowledged it; after an error it may be there or not.
func (c *Client) Put(key string) error {
	return c.call(3*time.Second, "kv/put", map[string][]byte{"key": []byte(key), "value": []byte("kept")}, &struct{}{})
}

// Keys returns every key, as a quorum has them.
func (c *Client) Keys() ([]string, error) {
	var found struct{ Kvs []struct{ Key []byte } }
	err := c.call(5*time.Second, "kv/range", map[string]any{"key": []byte{0}, "range_end": []byte{0}, "keys_only": true}, &found)
	keys := make([]string, len(found.Kvs))
	for i, kv := range found.Kvs {
		keys[i] = string(kv.Key)
	}
	return keys, err
}

// Membership is a cluster as one of its members lists it.
type Membership struct {
	Header struct {
		ClusterID string `json:"cluster_id"`
	}
	Members []struct {
		ID        uint64 `json:",string"`
		Name      string // empty until it has started
		PeerURLs  []string
		IsLearner bool
	}
}

// Membership returns the member's list.
func (c *Client) Membership() (Membership, error) {
	var list Membership
	err := c.call(5*time.Second, "cluster/member/list", struct{}{}, &list)
	return list, err
}
