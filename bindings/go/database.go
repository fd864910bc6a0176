package dynaloop

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// A Database belongs to one test. Nothing done to it shows in any other.
//
// Its methods return no error: when one cannot do its work, it fails that test, as Fatal does.
type Database struct {
	tb     testing.TB
	server *server
	name   string
}

func newDatabase(tb testing.TB, s *server, from string) *Database {
	tb.Helper()
	name, err := s.fork(from)
	if err != nil {
		tb.Fatalf("dynaloop: %v", err)
	}
	db := &Database{tb: tb, server: s, name: name}
	tb.Cleanup(func() {
		tb.Helper()
		if tb.Failed() {
			db.logRequests()
		}
		err := s.control(http.MethodDelete, "/"+name, nil, nil)
		if err != nil && !errors.Is(err, errClosed) {
			tb.Errorf("dynaloop: %v", err)
		}
	})
	return db
}

// Client returns a new client for the database, with the SDK's defaults and then optFns.
func (db *Database) Client(optFns ...func(*dynamodb.Options)) *dynamodb.Client {
	return dynamodb.NewFromConfig(db.Config(), optFns...)
}

// Config returns the endpoint, region and dummy credentials, for any other client:
// dynamodbstreams.NewFromConfig(db.Config()).
func (db *Database) Config() aws.Config {
	return db.server.config(db.name)
}

// URL returns the database's endpoint on loopback.
func (db *Database) URL() string {
	return db.server.url(db.name)
}

// Env returns the variables that point any AWS SDK at the database, as NAME=value:
// cmd.Env = append(os.Environ(), db.Env()...).
func (db *Database) Env() []string {
	return []string{
		"AWS_ACCESS_KEY_ID=" + dummyKey,
		"AWS_DEFAULT_REGION=" + db.server.region,
		"AWS_EC2_METADATA_DISABLED=true",
		"AWS_ENDPOINT_URL_DYNAMODB=" + db.URL(),
		"AWS_ENDPOINT_URL_DYNAMODB_STREAMS=" + db.URL(),
		"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=false",
		"AWS_REGION=" + db.server.region,
		"AWS_SECRET_ACCESS_KEY=" + dummyKey,
	}
}

// Setenv sets the variables of Env until the test ends, for code that calls
// config.LoadDefaultConfig itself. Like testing.T.Setenv, it cannot be used in a parallel test.
func (db *Database) Setenv() {
	for _, variable := range db.Env() {
		name, value, _ := strings.Cut(variable, "=")
		db.tb.Setenv(name, value)
	}
}

// Fork returns a private copy of the database as it is now, without its faults. The copy belongs to
// tb, which is usually a subtest.
func (db *Database) Fork(tb testing.TB) *Database {
	tb.Helper()
	return newDatabase(tb, db.server, db.name)
}

// Reset returns the database to how it started, clock and faults included.
func (db *Database) Reset() {
	db.tb.Helper()
	db.control(http.MethodPost, "reset", nil, nil)
}

func (db *Database) control(method, route string, document, answer any) {
	db.tb.Helper()
	if err := db.server.control(method, "/"+db.name+"/"+route, document, answer); err != nil {
		db.tb.Fatalf("dynaloop: %v", err)
	}
}
