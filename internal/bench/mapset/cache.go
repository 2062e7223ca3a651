package mapset

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"golang.org/x/sync/errgroup"

	"github.com/lambdalifter/lifter/maps"
)

const (
	// maxOfficial is far more than the largest official map.
	maxOfficial     = 1 << 20
	downloads       = 6
	attempts        = 3
	downloadTimeout = 20 * time.Second
	retryPause      = 200 * time.Millisecond
)

// CacheDir returns the folder of the official maps: maps/ under $LIFTER_CACHE,
// or else under lifter/ in the user's cache folder.
func CacheDir() (string, error) {
	if dir := os.Getenv("LIFTER_CACHE"); dir != "" {
		return filepath.Join(dir, "maps"), nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w; set LIFTER_CACHE to a folder for the official maps", err)
	}
	return filepath.Join(dir, "lifter", "maps"), nil
}

// Cached reports whether the cache has a sound copy of the map.
func Cached(official maps.Official) bool {
	_, err := ReadOfficial(official)
	return err == nil
}

// ReadOfficial returns the cache's copy of an official map.
func ReadOfficial(official maps.Official) (*Map, error) {
	const advice = "run 'bench maps fetch', or 'bench maps fetch --from DIR' if you have the files"
	dir, err := CacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, official.Name+".map")
	data, err := readSmall(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the official map %s is not in %s; %s", official.Name, dir, advice)
	}
	if err == nil && !sameMap(official, data) {
		err = fmt.Errorf("%s is damaged; %s", path, advice)
	}
	if err != nil {
		return nil, err
	}
	// The maps are fixed, so a warning about one would be of no use.
	return Read(official.Name, path, bytes.NewReader(data), nil)
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// sameMap accepts the official file, and also that map saved another way.
func sameMap(official maps.Official, data []byte) bool {
	if checksum(data) == official.SHA256 {
		return true
	}
	m, err := Read(official.Name, official.Name, bytes.NewReader(data), nil)
	return err == nil && m.Hash == official.Content
}

func readSmall(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, maxOfficial))
}

func keep(official maps.Official, data []byte) error {
	dir, err := CacheDir()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(dir, official.Name+".map"), data, 0o666, renameio.WithTempDir(dir))
}

// Import copies into the cache those wanted maps that are below dir as
// NAME.map. It returns how many, and an error for each that is not that map.
func Import(dir string, wanted []maps.Official) (imported int, failures []error) {
	paths, err := mapFiles(dir)
	if err != nil {
		return 0, []error{err}
	}
	for _, official := range wanted {
		var failure error
		for _, path := range paths {
			if !strings.EqualFold(stem(path), official.Name) {
				continue
			}
			if failure = importFile(path, official); failure == nil {
				imported++
				break
			}
		}
		if failure != nil {
			failures = append(failures, failure)
		}
	}
	if imported == 0 && len(failures) == 0 {
		failures = append(failures, fmt.Errorf("%s: no file there has the name of an official map, such as contest1.map", dir))
	}
	return imported, failures
}

func importFile(path string, official maps.Official) error {
	data, err := readSmall(path)
	if err != nil {
		return err
	}
	if !sameMap(official, data) {
		return fmt.Errorf("%s: wrong checksum: this is not the official %s", path, official.Name)
	}
	return keep(official, data)
}

// Download fetches those wanted maps that the cache lacks, and calls done after
// each wanted map. It returns how many it fetched, and an error for each that
// it could not. One failure does not stop the others.
func Download(ctx context.Context, wanted []maps.Official, done func()) (fetched int, failures []error) {
	var group errgroup.Group
	group.SetLimit(downloads)
	needed := make([]bool, len(wanted))
	errs := make([]error, len(wanted))
	for i, official := range wanted {
		group.Go(func() error {
			defer done()
			if needed[i] = !Cached(official); needed[i] {
				errs[i] = download(ctx, official)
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

func download(ctx context.Context, official maps.Official) error {
	data, transient, err := get(ctx, official.URL)
	for attempt := 1; attempt < attempts && err != nil && transient && ctx.Err() == nil; attempt++ {
		time.Sleep(retryPause * time.Duration(attempt))
		data, transient, err = get(ctx, official.URL)
	}
	if err != nil {
		return err
	}
	if sum := checksum(data); sum != official.SHA256 {
		return fmt.Errorf("%s: wrong checksum: got %.12s, want %.12s", official.URL, sum, official.SHA256)
	}
	return keep(official, data)
}

// get also says whether a failure may pass.
func get(ctx context.Context, url string) (data []byte, transient bool, err error) {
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
		return nil, code >= http.StatusInternalServerError || code == http.StatusTooManyRequests, fmt.Errorf("%s: %s", url, response.Status)
	}
	data, err = io.ReadAll(io.LimitReader(response.Body, maxOfficial))
	return data, true, err
}
