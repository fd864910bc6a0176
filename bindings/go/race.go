package dynaloop

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// A RaceFunc gets the fork that a run is on. It fails by returning an error, by panicking or by
// failing the test.
type RaceFunc func(db *Database) error

// A Race is what Interleave searches.
type Race struct {
	// Functions run one at a time, and each may have one request under way.
	Functions []RaceFunc

	// Check is called after each run.
	Check RaceFunc

	// MaxRuns is the most orders to try. The default is 1,000.
	MaxRuns int

	// Replay is the token from a failure's report. Only that order runs.
	Replay string

	// StaleReads also tries each earlier state that an eventually consistent read could see.
	StaleReads bool

	// TransactionConflicts also refuses a write that meets a transaction, and a transaction that
	// meets a write.
	TransactionConflicts bool

	// Timeout is how long a function may neither send a request nor return. The default is 10 s.
	Timeout time.Duration
}

// A RaceResult tells of a search in which nothing failed.
type RaceResult struct {
	Runs     int
	Finished bool // False if it stopped at MaxRuns with orders left to try.
}

// Interleave runs the race's functions on a fresh fork of db for each order of their requests that
// can matter. If one of them or the check fails, so does the test, with that order. Meanwhile the
// clients made from db's Config reach the fork, and db itself does not change.
func (db *Database) Interleave(race Race) RaceResult {
	db.tb.Helper()
	result, err := db.interleave(race)
	db.check(err)
	return result
}

func (db *Database) interleave(race Race) (RaceResult, error) {
	db.tb.Helper()
	if race.Timeout <= 0 {
		race.Timeout = 10 * time.Second
	}
	names := []string{}
	for _, function := range race.Functions {
		if function == nil {
			return RaceResult{}, errors.New("one of the race's Functions is nil")
		}
		names = append(names, nameOf(function))
	}
	owner := &raceOwner{TB: db.tb}
	fork := db.Fork(owner)
	defer owner.end()
	fork.tb = db.tb
	r := &referee{Race: race, fork: fork,
		changed: make(chan struct{}, 1), over: make(chan struct{})}
	defer r.line.close()
	if err := r.control("race", object{
		"from": db.name, "functions": names, "maxRuns": race.MaxRuns, "replay": race.Replay,
		"staleReads": race.StaleReads, "transactionConflicts": race.TransactionConflicts,
	}.withoutZeros(), nil); err != nil {
		return RaceResult{}, err
	}
	for _, name := range []string{db.name, fork.name} {
		db.server.races.Store(name, r)
		defer db.server.races.Delete(name)
	}
	defer r.stop()

	for {
		end, err := r.run()
		if failure := r.firstFailure(); failure != nil {
			if err != nil {
				end.Report = err.Error()
			}
			return RaceResult{}, fmt.Errorf("%w\n\n%s", failure.err, end.Report)
		}
		if err != nil || !end.Again {
			if err == nil && !end.Finished {
				db.tb.Logf("dynaloop: %s", end.Report)
			}
			return end.RaceResult, err
		}
	}
}

// A raceOwner lets a fork end with its search, rather than with the test.
type raceOwner struct {
	testing.TB
	ends []func()
}

func (o *raceOwner) Cleanup(end func()) { o.ends = append(o.ends, end) }

func (o *raceOwner) end() {
	for _, end := range slices.Backward(o.ends) {
		end()
	}
}

var anonymous = regexp.MustCompile(`^(func)?\d+$`)

// nameOf is empty for a function literal.
func nameOf(function RaceFunc) string {
	name := runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
	name = strings.TrimSuffix(strings.TrimSuffix(name, "-fm"), "[...]")
	return anonymous.ReplaceAllString(name[strings.LastIndex(name, ".")+1:], "")
}
