package dynaloop

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
)

const (
	dummyKey       = "dynaloop"
	controlTimeout = time.Minute
)

var errClosed = errors.New("the emulator is closed")

// An object is a JSON object of the control routes.
type object map[string]any

// withoutZeros leaves each setting that was not given to the server's default.
func (d object) withoutZeros() object {
	maps.DeleteFunc(d, func(_ string, value any) bool { return reflect.ValueOf(value).IsZero() })
	return d
}

// A server is a running dynaloop, spoken to over HTTP.
type server struct {
	url     string
	region  string
	process *process // Nil if the server is someone else's.
	http    *http.Client
	lines   linePool // For the two calls that every test makes.
	forks   sync.Map // The names of the databases that fork made and drop has not yet dropped.
	races   sync.Map // From the name of a database or of its race's fork to the referee.
	closed  atomic.Bool
}

func newServer(url, region string, p *process) *server {
	// No proxy, and one pool for every test, so that thousands of them do not use up the ports.
	transport := &http.Transport{MaxIdleConnsPerHost: 256}
	s := &server{url: url, region: region, process: p, lines: make(linePool, 64)}
	s.http = &http.Client{Transport: raceTransport{transport, &s.races}}
	return s
}

func startServer(flags []string, region string) (*server, error) {
	p, err := startProcess(flags)
	if err != nil {
		return nil, err
	}
	return newServer(p.url, region, p), nil
}

func attach(address, region string) (*server, error) {
	address = strings.TrimSuffix(address, "/")
	if parsed, err := url.Parse(address); err != nil || address != "http://"+parsed.Host {
		return nil, fmt.Errorf("%q (Emulator.URL or DYNALOOP_URL) is not http://HOST:PORT", address)
	}
	s := newServer(address, region, nil)
	// Servers that lack this route also lack others that the fixture needs.
	if err := s.control(http.MethodGet, "/stack", nil, &struct{}{}); err != nil {
		s.close()
		return nil, fmt.Errorf("no current dynaloop answers at %s (Emulator.URL or DYNALOOP_URL): %w",
			address, err)
	}
	return s, nil
}

func (s *server) close() {
	for name := range s.forks.Range {
		// A server that cannot be reached is past tidying.
		_ = s.drop(name.(string))
	}
	s.closed.Store(true)
	if s.process != nil {
		s.process.stop()
	}
	s.http.CloseIdleConnections()
	s.lines.closeIdle()
}

func (s *server) endpoint(database string) string {
	return s.url + "/db/" + database
}

// config reads no file and no variable, so nothing on the machine can send a client to AWS.
func (s *server) config(database string) aws.Config {
	credentials := aws.Credentials{AccessKeyID: dummyKey, SecretAccessKey: dummyKey}
	return aws.Config{
		BaseEndpoint: aws.String(s.endpoint(database)),
		Region:       s.region,
		HTTPClient:   s.http,
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return credentials, nil
		}),
	}
}

// fork copies the database from, or the baseline if that is empty, and returns the copy's name.
func (s *server) fork(from string) (string, error) {
	var answer struct{ Name string }
	document := object{"from": from}.withoutZeros()
	err := s.controlThrough(s.lines.do, http.MethodPost, "/databases", document, &answer)
	if err == nil {
		s.forks.Store(answer.Name, nil)
	}
	return answer.Name, err
}

// drop does nothing the second time.
func (s *server) drop(name string) error {
	if _, found := s.forks.LoadAndDelete(name); !found {
		return nil
	}
	err := s.controlThrough(s.lines.do, http.MethodDelete, "/databases/"+name, nil, nil)
	if errors.Is(err, errClosed) {
		return nil
	}
	return err
}

// control calls a route under /_dynaloop. Both document and answer may be nil.
func (s *server) control(method, route string, document, answer any) error {
	return s.controlThrough(s.http.Do, method, route, document, answer)
}

func (s *server) controlThrough(do func(*http.Request) (*http.Response, error),
	method, route string, document, answer any) error {
	if s.closed.Load() {
		return errClosed
	}
	var body bytes.Buffer
	if document != nil {
		if err := json.NewEncoder(&body).Encode(document); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), controlTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.url+"/_dynaloop"+route, &body)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := do(request)
	if err != nil {
		return s.explain(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		return s.explain(err)
	}

	if response.StatusCode != http.StatusOK {
		var refusal struct{ Message string }
		if json.Unmarshal(reply, &refusal) != nil || refusal.Message == "" {
			return fmt.Errorf("%s: %.200s", response.Status, reply)
		}
		return errors.New(refusal.Message)
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(reply, answer)
}

// explain replaces a network error with its cause, if that is the end of the process.
func (s *server) explain(err error) error {
	if s.closed.Load() {
		return errClosed
	}
	if s.process == nil {
		return err
	}
	select {
	case <-s.process.exited:
		return s.process.reason
	case <-time.After(time.Second):
		return err
	}
}
