// Package testenv finds what some tests need from outside the repository: the
// reference data beside the checkout, and programs such as Chromium.
//
// A test whose requirement is missing skips with a message, so that a bare
// clone passes. When LIFTER_REQUIRE_ALL is set, as it is by .ci/run, the test
// fails instead.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Missing ends a test that cannot run without the thing described.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("LIFTER_REQUIRE_ALL") != "" {
		t.Fatalf("needs %s, and LIFTER_REQUIRE_ALL is set", what)
	}
	t.Skipf("needs %s", what)
}

// Root returns the top folder of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Shared returns the path of a file or folder in the reference data.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(Root(), "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		Missing(t, "the reference data "+path)
	}
	return path
}

// Map returns the path of a catalogued map, such as "sample/contest10": in the
// reference data, or else in the cache that "bench maps fetch" fills.
func Map(t testing.TB, name string) string {
	t.Helper()
	for _, path := range []string{filepath.Join(Root(), "..", "shared", "lifter", "maps", name), filepath.Join(cache, "maps", filepath.Base(name))} {
		if _, err := os.Stat(path + ".map"); err == nil {
			return path + ".map"
		}
	}
	Missing(t, "the map "+name+", which 'bench maps fetch' downloads")
	return ""
}

// cache is the user's, found before a test can point the bench at another.
var cache = func() string {
	dir, _ := os.UserCacheDir()
	return cmp.Or(os.Getenv("LIFTER_CACHE"), filepath.Join(dir, "lifter"))
}()

// Program returns the path of the first of the named programs that is installed.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "the program "+strings.Join(names, " or "))
	return ""
}

// SkipIfShort skips a test that computes too much for the race detector, which
// runs the tests with -short. Quicker tests must cover its goroutines.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
}

// GitSettings returns the environment in which git commits alike on every machine.
func GitSettings() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}
