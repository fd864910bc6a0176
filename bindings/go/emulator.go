// Package dynaloop gives each test a private, seeded DynamoDB database.
//
//	var emulator = dynaloop.Emulator{Load: []string{"template.yaml", "testdata/seed"}}
//
//	func TestOrders(t *testing.T) {
//		t.Parallel()
//		client := emulator.NewDatabase(t).Client()
//		...
//	}
//
// The package uses no cgo. It runs the dynaloop program, which it finds through the variable
// DYNALOOP_BINARY or else on PATH.
package dynaloop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// An Emulator is one dynaloop process, shared by the tests of a package. The first call to
// NewDatabase starts it, and it dies with the test binary, however that ends.
//
// The zero value has no tables. An Emulator is safe for concurrent use, and must be neither copied
// nor changed after its first use.
type Emulator struct {
	// Load lists templates, table definitions and items, as files or folders. Every database starts
	// from them. A relative path starts at the working directory, which is the package's folder.
	Load []string

	// Parameters holds values for the templates' parameters.
	Parameters map[string]string

	// Setup runs once, after Load, for tables and items that code makes. Every database starts
	// from what it leaves.
	Setup func(ctx context.Context, client *dynamodb.Client) error

	// Region is the region of clients, which appears in ARNs. The default is us-east-1.
	Region string

	// S3Dir is the folder that stands for S3 in exports and imports.
	S3Dir string

	once     sync.Once
	server   *server
	prepared string // The database that Setup ran in. Empty means the server's baseline.
	err      error
}

// NewDatabase returns a private copy of the emulator's data, which is dropped when the test ends. If
// the test has failed by then, its last requests and their explanations go to its log.
//
// If the emulator cannot start, NewDatabase fails the test with the reason.
func (e *Emulator) NewDatabase(tb testing.TB) *Database {
	tb.Helper()
	e.once.Do(func() {
		// Stands if Setup panics or calls Goexit, so that no later test runs on half of its data.
		e.err = errors.New("an earlier test stopped inside Setup")
		e.err = e.start()
	})
	if e.err != nil {
		tb.Fatalf("dynaloop: %v", e.err)
	}
	return newDatabase(tb, e.server, e.prepared)
}

// Close stops the process and waits for it. It is needed only to release the process before the
// test binary ends, or to satisfy a check for leaked goroutines.
func (e *Emulator) Close() {
	e.once.Do(func() { e.err = errClosed })
	if e.server != nil {
		e.server.stop()
	}
}

func (e *Emulator) start() (err error) {
	for _, path := range e.Load {
		dependOn(path)
	}
	if e.server, err = startServer(e.flags(), cmp.Or(e.Region, "us-east-1")); err != nil {
		return err
	}
	if e.Setup == nil {
		return nil
	}
	if e.prepared, err = e.server.fork(""); err != nil {
		return err
	}
	client := dynamodb.NewFromConfig(e.server.config(e.prepared))
	if err = e.Setup(context.Background(), client); err != nil {
		return fmt.Errorf("Setup: %w", err)
	}
	return nil
}

// dependOn keeps go test from showing a cached result once a file under path has changed. It knows
// only of the files that this process looks at.
func dependOn(path string) {
	// Whatever is wrong with a path, the server reports.
	_ = filepath.WalkDir(path, func(file string, _ fs.DirEntry, _ error) error {
		_, _ = os.Stat(file)
		return nil
	})
}

func (e *Emulator) flags() []string {
	var flags []string
	for _, path := range e.Load {
		flags = append(flags, "--load="+path)
	}
	for _, name := range slices.Sorted(maps.Keys(e.Parameters)) {
		flags = append(flags, "--parameter="+name+"="+e.Parameters[name])
	}
	if e.S3Dir != "" {
		flags = append(flags, "--s3-dir="+e.S3Dir)
	}
	return flags
}
