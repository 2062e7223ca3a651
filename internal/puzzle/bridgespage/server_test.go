package bridgespage

import (
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/search/bridges"
)

// serve starts a server that ends with the test, and returns its address.
func serve(t *testing.T, first string, limit time.Duration) string {
	t.Helper()
	puzzles, _, err := bridges.Parse("first", first)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- Serve(ctx, listener, puzzles[0], limit) }()
	t.Cleanup(func() {
		stop()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

// A call is a request to the test's own server, and the answer expected.
type call struct {
	route, body  string
	host, origin string
	status       int
	want         string
}

func (c call) check(t *testing.T, address string) {
	t.Helper()
	method, path, _ := strings.Cut(c.route, " ")
	req, err := http.NewRequestWithContext(t.Context(), method, address+path, strings.NewReader(c.body))
	if err != nil {
		t.Fatal(err)
	}
	req.Host = c.host
	if c.origin != "" {
		req.Header.Set("Origin", c.origin)
	}
	// A transport of its own uses no proxy, whatever the Host header says.
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = resp.Body.Close() }()
	text, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != c.status || !strings.Contains(string(text), c.want) {
		t.Errorf("%s %.60s, Host %q, Origin %q: got %d %.300s %v; want %d %s", c.route, c.body, c.host, c.origin, resp.StatusCode, text, err, c.status, c.want)
	}
}

func TestForeignHeadersAreRefused(t *testing.T) {
	address := serve(t, "11", time.Minute)
	for _, route := range []string{"GET /", "POST /api/start"} {
		for _, c := range []call{
			{status: 200},
			{origin: address, status: 200},
			{host: "localhost:8000", origin: "http://localhost:8000", status: 200},
			{host: "foreign.test", status: 403, want: "Host"},
			{host: "localhost.foreign.test:80", origin: "http://localhost.foreign.test:80", status: 403, want: "Host"},
			{origin: "http://foreign.test", status: 403, want: "Origin"},
			{origin: "http://127.0.0.1:1", status: 403, want: "Origin"},
			{origin: "null", status: 403, want: "Origin"},
		} {
			c.route, c.body = route, "{}"
			c.check(t, address)
		}
	}
}

func TestAnswers(t *testing.T) {
	address := serve(t, "11", time.Minute)
	for _, c := range []call{
		{route: "POST /api/start", body: `{"example": 2}`, status: 200, want: `"rows":17`},
		{route: "POST /api/start", body: `{"example": 3}`, status: 400, want: "no example 3"},
		{route: "POST /api/view", body: `{"puzzle": "1-1\n1-1"}`, status: 200, want: "all islands must be connected"},
		{route: "POST /api/view", body: `{"puzzle": "1.1\n."}`, status: 200, want: "Warning: puzzle:2:"},
		{route: "POST /api/view", body: `{"puzzle": "19"}`, status: 400, want: "puzzle:1: unexpected '9'"},
		{route: "POST /api/view", body: `{"puzzle": "11", "bridges": [[1]]}`, status: 400, want: "five whole numbers"},
		{route: "POST /api/view", body: `{"puzzle": "` + strings.Repeat("1", maxSide+1) + `"}`, status: 400, want: "at most 100 rows"},
		{route: "POST /api/view", body: strings.Repeat(" ", maxRequest+1), status: 413, want: "limit"},
		{route: "POST /api/count", body: `{"puzzle": "33\n33"}`, status: 200, want: "several solutions"},
		{route: "POST /api/hint", body: `{"puzzle": "12"}`, status: 200, want: "no solution"},
		{route: "POST /api/hint", body: `{"puzzle": "11", "bridges": [[0,0,9,9,1]]}`, status: 200, want: `"kind":"mistake"`},
		{route: "POST /api/solve", body: `{"puzzle": "12"}`, status: 200, want: "no solution"},
		{route: "POST /api/solve", body: `{"puzzle": "1=1"}`, status: 200, want: "not all of your bridges could stay"},
		{route: "GET /api/solve", status: 405},
		{route: "GET /page/", status: 404},
	} {
		c.check(t, address)
	}
}

func TestSolvingTimeIsLimited(t *testing.T) {
	address := serve(t, "11", time.Nanosecond)
	for _, route := range []string{"POST /api/solve", "POST /api/hint"} {
		call{route: route, body: `{"puzzle": "33\n33"}`, status: 503, want: "no answer within 1ns"}.check(t, address)
	}
}
