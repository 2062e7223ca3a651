package mapset

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
	"github.com/lambdalifter/lifter/maps"
	"github.com/lambdalifter/lifter/results"
)

const mine = "#R\\L#\n"

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	t.Setenv("LIFTER_CACHE", t.TempDir())
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestResolve(t *testing.T) {
	dir := folder(t, map[string]string{
		"a10.map": mine, "a2.MAP": "\uFEFF#R\\L#\r\n", "notes.txt": "?", "._a2.map": "?", ".git/b.map": "?", "sub/a10.map": "#R\\\\L#\n",
	})
	found, err := Resolve([]string{dir, filepath.Join(dir, "a10.map"), "dive"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, m := range found {
		names = append(names, m.Name)
	}
	if got, want := strings.Join(names, " "), "a2 a10 a10~"+found[2].Hash[:6]+" dive"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if found[0].Hash != found[1].Hash {
		t.Error("a BOM and CRLF changed the content hash")
	}
}

func TestResolveRefuses(t *testing.T) {
	dir := folder(t, map[string]string{"bad.map": "#R?L#\n"})
	for arg, want := range map[string]string{
		"unknown-set": "the sets are", "official": "bench maps fetch", "contest1": "bench maps fetch", dir: "bad.map:1:3", t.TempDir(): "no .map files",
	} {
		if _, err := Resolve([]string{arg}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arg, err, want)
		}
	}
}

func TestFindLooksInTheStoreThenInTheSets(t *testing.T) {
	store := results.Store{Dir: folder(t, nil)}
	dive, err := One("dive", nil)
	if err != nil || store.PutMap(mine) != nil {
		t.Fatal(err)
	}
	for _, text := range []string{mine, dive.Text} {
		if m, err := Find(store, results.Map{Name: "moved", Hash: results.HashMap(text)}); err != nil || m.Text != text || m.Name != "moved" {
			t.Errorf("got %+v, %v", m, err)
		}
	}
}

func TestDownload(t *testing.T) {
	folder(t, nil)
	var requests, flaky atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		switch name := r.URL.Path[1:]; {
		case name == "gone":
			http.NotFound(w, r)
		case name == "down", name == "flaky" && flaky.Add(1) == 1:
			http.Error(w, "later", http.StatusServiceUnavailable)
		case name == "cut":
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "#R")
		case name == "wrong":
			fmt.Fprint(w, "#RL#\n")
		default:
			fmt.Fprint(w, mine)
		}
	}))
	defer server.Close()
	var wanted []maps.Official
	for _, name := range []string{"good", "flaky", "gone", "down", "cut", "wrong"} {
		wanted = append(wanted, maps.Official{Name: name, URL: server.URL + "/" + name, SHA256: checksum([]byte(mine))})
	}

	fetched, failures := Download(t.Context(), wanted, func() {}, nil)
	if fetched != 2 || len(failures) != 4 {
		t.Fatalf("fetched %d, with failures %v", fetched, failures)
	}
	for i, want := range []string{"404", "503", "unexpected EOF", "wrong checksum"} {
		if !strings.Contains(failures[i].Error(), want) {
			t.Errorf("got %v, want %q", failures[i], want)
		}
	}
	dir, _ := CacheDir()
	if kept, _ := os.ReadDir(dir); len(kept) != 2 {
		t.Errorf("the cache holds %v", kept)
	}

	if err := keep(wanted[0], []byte("#RL#\n")); err != nil || Cached(wanted[0]) {
		t.Fatalf("a damaged copy passes (%v)", err)
	}
	requests.Store(0)
	if fetched, failures = Download(t.Context(), wanted[:2], func() {}, nil); fetched != 1 || failures != nil || requests.Load() != 1 {
		t.Errorf("to mend one map: fetched %d in %d requests, with failures %v", fetched, requests.Load(), failures)
	}
}

func TestDownloadWaitsAsLongAsTheServerAsks(t *testing.T) {
	folder(t, nil)
	var requests atomic.Int32
	var retryAfter atomic.Value
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Retry-After", retryAfter.Load().(string))
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	defer server.Close()
	wanted := []maps.Official{{Name: "a", URL: server.URL}}

	// Ctrl-C ends a wait that is long enough for no retry to have come.
	for _, value := range []string{"100", time.Now().Add(100 * time.Second).UTC().Format(http.TimeFormat)} {
		retryAfter.Store(value)
		requests.Store(0)
		ctx, cancel := context.WithCancel(t.Context())
		_, failures := Download(ctx, wanted, func() {}, func(string) { time.AfterFunc(2*retryPause, cancel) })
		if cancel(); requests.Load() != 1 || !errors.Is(failures[0], context.Canceled) {
			t.Errorf("after %s: %d requests, and %v", value, requests.Load(), failures)
		}
	}
	retryAfter.Store("86400")
	if _, failures := Download(t.Context(), wanted, func() {}, nil); !strings.Contains(fmt.Sprint(failures), "no requests in the next 2") {
		t.Errorf("asked to wait a day: %v", failures)
	}
}

func TestImport(t *testing.T) {
	dir := folder(t, map[string]string{"x/one.map": mine, "Two.map": "#R\\L#\r\n", "three.map": "#RL#\n"})
	var wanted []maps.Official
	for _, name := range []string{"one", "two", "three", "four"} {
		wanted = append(wanted, maps.Official{Name: name, SHA256: checksum([]byte(mine)), Content: results.HashMap(mine)})
	}
	imported, failures := Import(dir, wanted)
	if imported != 2 || len(failures) != 1 || !strings.Contains(failures[0].Error(), "three.map: wrong checksum") || !Cached(wanted[1]) || Cached(wanted[2]) {
		t.Errorf("imported %d, with failures %v", imported, failures)
	}
}

func TestOfficialSets(t *testing.T) {
	folder(t, nil)
	for _, official := range Catalogued() {
		if err := importFile(testenv.Map(t, official.Set+"/"+official.Name), official); err != nil {
			t.Fatal(err)
		}
	}
	for set, want := range map[string]int{"sample": 26, "judged": 20, "official": 46, "crowd": 30, "map1???": 20} {
		if found, err := Resolve([]string{set}, nil); err != nil || len(found) != want {
			t.Errorf("%s has %d maps (%v)", set, len(found), err)
		}
	}
}
