package mapset

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lambdalifter/lifter/internal/safefile"
	"github.com/lambdalifter/lifter/maps"
)

const (
	// maxOfficial is more than the largest map in the catalogue, even as UTF-16.
	maxOfficial = 8 << 20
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
	fetch := "bench maps fetch"
	if official.Set == crowd || official.Set == wild {
		fetch += " " + official.Set
	}
	advice := fmt.Sprintf("run '%s', or '%[1]s --from DIR' if you have the files", fetch)
	dir, err := CacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, official.Name+".map")
	data, err := readSmall(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the map %s is not in %s; %s", official.Name, dir, advice)
	}
	if err == nil && !sameMap(official, data) {
		err = fmt.Errorf("%s is damaged; %s", path, advice)
	}
	if err != nil {
		return nil, err
	}
	// The maps are fixed, so a warning about one would be of no use.
	m, err := Read(official.Name, path, bytes.NewReader(data), nil)
	if err == nil {
		m.Set = official.Set
	}
	return m, err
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
	return safefile.Write(filepath.Join(dir, official.Name+".map"), data)
}

// Import copies into the cache those wanted maps that are below dir as
// NAME.map. It returns how many, and an error for each that is not that map.
func Import(dir string, wanted []maps.Official) (imported int, failures []error) {
	paths, err := mapFiles(dir, nil)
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
		failures = append(failures, fmt.Errorf("%s: no file there has the name of a wanted map, such as %s.map", dir, wanted[0].Name))
	}
	return imported, failures
}

func importFile(path string, official maps.Official) error {
	data, err := readSmall(path)
	if err != nil {
		return err
	}
	if !sameMap(official, data) {
		return fmt.Errorf("%s: wrong checksum: this is not the published %s", path, official.Name)
	}
	return keep(official, data)
}
