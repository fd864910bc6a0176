package dynaloop_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"

	"dynaloop.example/dynaloop"
)

func serverOf(db *dynaloop.Database) string {
	server, _, _ := strings.Cut(db.URL(), "/db/")
	return server
}

// runningServer returns the URL of a server that lasts as long as the test.
func runningServer(t *testing.T, load ...string) string {
	e := &dynaloop.Emulator{Load: load}
	t.Cleanup(e.Close)
	return serverOf(e.NewDatabase(t))
}

func databasesAt(t *testing.T, server string) []string {
	response, err := http.Get(server + "/_dynaloop/databases")
	check(t, err)
	defer response.Body.Close()
	var list struct{ Databases []struct{ Name string } }
	check(t, json.NewDecoder(response.Body).Decode(&list))
	var names []string
	for _, database := range list.Databases {
		names = append(names, database.Name)
	}
	return names
}

func TestTheVariableAttachesAndNeedsNoProgram(t *testing.T) {
	t.Setenv("DYNALOOP_URL", runningServer(t, emulator.Load...)+"/")
	t.Setenv("DYNALOOP_BINARY", "no-such-program")
	var e dynaloop.Emulator
	defer e.Close()
	wantOrders(t, e.NewDatabase(t), "seeded")
}

func TestTheOptionAndPrivateOutweighTheVariable(t *testing.T) {
	server := runningServer(t, emulator.Load...)
	t.Setenv("DYNALOOP_URL", "nonsense")
	for _, e := range []*dynaloop.Emulator{{URL: server}, {Private: true, Load: emulator.Load}} {
		wantOrders(t, e.NewDatabase(t), "seeded")
		e.Close()
	}
}

func TestFilesAreRefusedWhenAttached(t *testing.T) {
	t.Setenv("DYNALOOP_URL", runningServer(t))
	for flag, e := range map[string]*dynaloop.Emulator{
		"--load":      {Load: emulator.Load},
		"--parameter": {Parameters: map[string]string{"Stage": "dev"}},
		"--s3-dir":    {S3Dir: "s3"},
	} {
		wantText(t, startFailure(t, e), "DYNALOOP_URL", "has its own files", flag)
	}
}

func TestPackagesThatShareAServerKeepTheirSetupsApartAndLeaveNothing(t *testing.T) {
	server := runningServer(t, emulator.Load...)
	before := databasesAt(t, server)
	one := dynaloop.Emulator{URL: server, Setup: putting(t, "one")}
	two := dynaloop.Emulator{URL: server, Setup: putting(t, "two")}
	wantOrders(t, one.NewDatabase(t), "one", "seeded")
	kept := two.NewDatabase(t)
	one.Close()
	wantText(t, startFailure(t, &one), "closed")
	wantOrders(t, kept, "seeded", "two")
	two.Close()
	if after := databasesAt(t, server); !slices.Equal(after, before) {
		t.Errorf("databases = %q, want %q", after, before)
	}
}

func TestDatabasesAreMadeAndDroppedAfterIdleConnectionsWereClosed(t *testing.T) {
	target, err := url.Parse(runningServer(t, emulator.Load...))
	check(t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: &http.Transport{DisableKeepAlives: true},
	})
	t.Cleanup(proxy.Close)
	e := &dynaloop.Emulator{URL: proxy.URL}
	t.Cleanup(e.Close)
	first := e.NewDatabase(t)
	check(t, putting(t, "first")(t.Context(), first.Client()))
	proxy.CloseClientConnections()
	wantOrders(t, first.Fork(t), "first", "seeded")
	proxy.CloseClientConnections()
}

func TestAURLThatIsNoServersIsNamed(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	wantText(t, startFailure(t, &dynaloop.Emulator{URL: other.URL}), "no current dynaloop", other.URL, "404")

	server := runningServer(t)
	for _, url := range []string{server + "/db/mine", server + "?x", strings.TrimPrefix(server, "http://"), "http://"} {
		wantText(t, startFailure(t, &dynaloop.Emulator{URL: url}), "is not http://HOST:PORT")
	}
}
