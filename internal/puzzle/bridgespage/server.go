// Package bridgespage serves the page of "puzzle bridges play".
//
// The server keeps no games; the browser's storage does. The page sends the
// puzzle and its bridges with every request and draws the view that comes back,
// so it knows no rules. Any site that the player visits can aim requests at
// loopback; hence the checks on Host and Origin, and the limits on size and time.
package bridgespage

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/search/bridges"
)

const (
	maxRequest = 1 << 20
	// transferTime is how long a client may take to send a request, or to read an answer.
	transferTime = 10 * time.Second

	contentPolicy = "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

//go:embed page
var page embed.FS

// Serve answers on a loopback listener until the context ends. The page opens
// with first, or with an example if that is nil. Each request may think for limit.
func Serve(ctx context.Context, listener net.Listener, first *bridges.Puzzle, limit time.Duration) error {
	group, ctx := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:      guard(routes(newAPI(first, limit))),
		BaseContext:  func(net.Listener) context.Context { return ctx },
		ReadTimeout:  transferTime,
		WriteTimeout: limit + 2*transferTime,
	}
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error {
		<-ctx.Done()
		return server.Close()
	})
	if err := group.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func routes(a *api) http.Handler {
	mux := http.NewServeMux()
	serveFile := func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, "page/"+cmp.Or(r.PathValue("file"), "index.html"))
	}
	mux.HandleFunc("GET /{$}", serveFile)
	mux.HandleFunc("GET /{file}", serveFile)
	mux.Handle("POST /api/start", a.handle(a.start))
	mux.Handle("POST /api/view", a.handle(withPuzzle(look)))
	mux.Handle("POST /api/count", a.handle(withPuzzle(count)))
	mux.Handle("POST /api/hint", a.handle(withPuzzle(hint)))
	mux.Handle("POST /api/solve", a.handle(withPuzzle(solve)))
	return mux
}

// guard refuses requests that name another host, as after DNS rebinding, and
// those that come from another site's page.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !ownHost(r) {
			http.Error(w, "foreign Host header", http.StatusForbidden)
			return
		}
		for _, origin := range r.Header.Values("Origin") {
			if !strings.EqualFold(origin, "http://"+r.Host) {
				http.Error(w, "foreign Origin header", http.StatusForbidden)
				return
			}
		}
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// ownHost accepts any port, so that the page works through a forwarded one.
func ownHost(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	return host == "127.0.0.1" || strings.EqualFold(host, "localhost")
}
