package mapset

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/maps"
)

const (
	downloads       = 6
	attempts        = 3
	downloadTimeout = time.Minute
	// retryPause, times the failures so far, is the wait when a server names none.
	retryPause = 200 * time.Millisecond
	// longestWait is the most that a server may ask for before Download gives up.
	longestWait = 2 * time.Minute
)

// Download fetches those wanted maps that the cache lacks, and calls done after
// each wanted map. It returns how many it fetched, and an error for each that
// it could not. One failure does not stop the others.
func Download(ctx context.Context, wanted []maps.Official, done func(), warn Warn) (fetched int, failures []error) {
	d := downloader{warn: warn}
	var group errgroup.Group
	group.SetLimit(downloads)
	needed := make([]bool, len(wanted))
	errs := make([]error, len(wanted))
	for i, official := range wanted {
		group.Go(func() error {
			defer done()
			if needed[i] = !Cached(official); needed[i] {
				errs[i] = d.download(ctx, official)
			}
			return nil
		})
	}
	_ = group.Wait()
	for i, err := range errs {
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", wanted[i].Name, err))
		} else if needed[i] {
			fetched++
		}
	}
	return fetched, failures
}

// downloader is what the downloads share. They go to one server, so a wait that
// it asks of one holds up all.
type downloader struct {
	warn      Warn
	mutex     sync.Mutex
	notBefore time.Time
}

func (d *downloader) download(ctx context.Context, official maps.Official) error {
	for failures := 0; ; failures++ {
		if err := d.wait(ctx, time.Duration(failures)*retryPause); err != nil {
			return err
		}
		data, transient, err := d.get(ctx, official.URL)
		switch {
		case err == nil && sameMap(official, data):
			return keep(official, data)
		case err == nil:
			return fmt.Errorf("%s: wrong checksum: got %.12s, want %.12s", official.URL, checksum(data), official.SHA256)
		case !transient || failures+1 == attempts:
			return err
		}
	}
}

// wait lasts for the pause, and then for as long as the server has asked.
func (d *downloader) wait(ctx context.Context, pause time.Duration) error {
	for {
		d.mutex.Lock()
		asked := time.Until(d.notBefore)
		d.mutex.Unlock()
		if asked > longestWait {
			return fmt.Errorf("the server asks for no requests in the next %v", asked.Round(time.Second))
		}
		if pause = max(pause, asked); pause <= 0 {
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
			pause = 0
		}
	}
}

// get also says whether a failure may pass.
func (d *downloader) get(ctx context.Context, url string) (data []byte, transient bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, false, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, ctx.Err() == nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if code := response.StatusCode; code != http.StatusOK {
		until, asked := retryTime(response.Header)
		if asked {
			d.holdUntil(until)
		}
		return nil, asked || code >= http.StatusInternalServerError || code == http.StatusTooManyRequests, fmt.Errorf("%s: %s", url, response.Status)
	}
	data, err = io.ReadAll(io.LimitReader(response.Body, maxOfficial))
	return data, true, err
}

// retryTime reads Retry-After, which is a number of seconds or a date. A date is
// taken by the server's clock, since ours may differ.
func retryTime(header http.Header) (until time.Time, asked bool) {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Now().Add(time.Duration(seconds) * time.Second), true
	}
	until, err := http.ParseTime(text)
	if now, dateErr := http.ParseTime(header.Get("Date")); dateErr == nil {
		until = time.Now().Add(until.Sub(now))
	}
	return until, err == nil
}

func (d *downloader) holdUntil(until time.Time) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if wait := time.Until(until); time.Now().After(d.notBefore) && wait > 0 && wait <= longestWait {
		d.warn.printf("waiting %v, as the server asks", wait.Round(time.Second))
	}
	if until.After(d.notBefore) {
		d.notBefore = until
	}
}
