package dynaloop

import (
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
)

// A referee runs a race's functions one at a time, and lets their requests go as the engine says.
type referee struct {
	Race
	fork    *Database
	changed chan struct{} // Holds a value after a change to the present run.
	over    chan struct{}
	workers sync.WaitGroup
	line    directLine

	mutex    sync.Mutex // Guards the present run, below.
	requests []*heldRequest
	ended    []bool // By function. The check is last.
	running  int
	failure  *raceFailure
}

type heldRequest struct {
	sender        int
	turn          chan struct{}
	granted, done bool
}

type raceFailure struct {
	function int
	err      error
}

type runEnd struct {
	RaceResult
	Again  bool
	Report string
}

func (r *referee) control(route string, document, answer any) error {
	route = "/databases/" + r.fork.name + "/" + route
	return r.fork.server.controlThrough(r.line.do, http.MethodPost, route, document, answer)
}

func (r *referee) change(apply func()) {
	r.mutex.Lock()
	apply()
	r.mutex.Unlock()
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *referee) firstFailure() *raceFailure {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.failure
}

func (r *referee) run() (end runEnd, err error) {
	hung, err := r.interleave()
	if err != nil {
		return end, err
	}
	document := object{}
	if hung {
		document = object{"hung": r.running, "seconds": r.Timeout.Seconds()}
	} else if failure := r.firstFailure(); failure != nil {
		document["failed"] = failure.function
	}
	err = r.control("race-end", document, &end)
	return end, err
}

func (r *referee) interleave() (hung bool, err error) {
	r.change(func() { r.requests, r.ended = nil, make([]bool, len(r.Functions)+1) })
	for number, function := range r.Functions {
		if r.start(number, function); !r.settle(nil) {
			return true, nil
		}
	}
	for told := 0; ; {
		sent := []int{}
		r.change(func() {
			for ; told < len(r.requests); told++ {
				sent = append(sent, r.requests[told].sender)
			}
		})
		var next struct{ Request *int }
		if err := r.control("race-turn", object{"sent": sent}, &next); err != nil {
			return false, err
		}
		if next.Request == nil {
			break
		}
		var held *heldRequest
		r.change(func() {
			held = r.requests[*next.Request]
			r.running, held.granted = held.sender, true
		})
		if close(held.turn); !r.settle(held) {
			return true, nil
		}
	}
	if r.Check == nil || r.firstFailure() != nil {
		return false, nil
	}
	r.start(len(r.Functions), r.Check)
	return !r.settle(nil), nil
}

func (r *referee) start(number int, function RaceFunc) {
	r.change(func() { r.running = number })
	failedBefore := r.fork.tb.Failed()
	r.workers.Go(func() {
		failed := errors.New("the test has failed")
		err := failed // Stands after Fatal.
		defer func() {
			if panicked := recover(); panicked != nil {
				err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
			} else if err == nil && !failedBefore && r.fork.tb.Failed() {
				err = failed
			}
			r.change(func() {
				r.ended[number] = true
				if err != nil && r.failure == nil {
					r.failure = &raceFailure{number, err}
				}
			})
		}()
		err = function(r.fork)
	})
}

// settle waits until the running function has returned or sent a request. It is false after a hang.
func (r *referee) settle(granted *heldRequest) bool {
	waits := func(held *heldRequest) bool { return held.sender == r.running && !held.granted }
	for timeout := time.After(r.Timeout); ; {
		r.mutex.Lock()
		settled := (granted == nil || granted.done) &&
			(r.ended[r.running] || slices.ContainsFunc(r.requests, waits))
		r.mutex.Unlock()
		if settled {
			return true
		}
		select {
		case <-r.changed:
		case <-timeout:
			return false
		}
	}
}

// stop refuses the requests that wait, and gives their functions a moment to end.
func (r *referee) stop() {
	close(r.over)
	ended := make(chan struct{})
	go func() {
		r.workers.Wait()
		close(ended)
	}()
	select {
	case <-ended:
	case <-time.After(min(r.Timeout, time.Second)):
	}
}

type raceOverError struct{}

func (raceOverError) Error() string { return "this request is refused, since Interleave has stopped" }

// RetryableError tells the SDK not to try again.
func (raceOverError) RetryableError() bool { return false }

// await returns once it is this request's turn. The caller then sends it, and calls done.
func (r *referee) await(request *http.Request) (done func(), err error) {
	held := &heldRequest{turn: make(chan struct{})}
	r.change(func() {
		if held.sender = r.running; held.sender < len(r.Functions) {
			r.requests = append(r.requests, held)
		} else {
			close(held.turn)
		}
	})
	done = func() { r.change(func() { held.done = true }) }
	select {
	case <-held.turn:
		return done, nil
	case <-request.Context().Done():
		return done, request.Context().Err()
	case <-r.over:
		return done, raceOverError{}
	}
}

// A raceTransport holds back the requests to a database that has a race, and sends them to its fork.
type raceTransport struct {
	*http.Transport
	races *sync.Map // From a database's name to its referee.
}

func (t raceTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	path, isCall := strings.CutPrefix(request.URL.Path, "/db/")
	name, _, _ := strings.Cut(path, "/")
	found, racing := t.races.Load(name)
	if !isCall || !racing {
		return t.Transport.RoundTrip(request)
	}
	r := found.(*referee)
	done, err := r.await(request)
	defer done()
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	request = request.Clone(request.Context())
	request.URL.Path = strings.Replace(request.URL.Path, name, r.fork.name, 1)
	request.URL.RawPath = strings.Replace(request.URL.RawPath, name, r.fork.name, 1)
	return t.Transport.RoundTrip(request)
}
