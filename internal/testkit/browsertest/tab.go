// Package browsertest drives real headless browsers, for tests of the pages that
// the commands write. A Tab does what both Chromium and Firefox can, so that one
// test of a page's main path runs in each. The rest, such as touch and window
// sizes, is for chromedp in Chromium.
//
// A browser takes seconds to start, so a package starts one and shares it among
// subtests. It has an empty profile and resolves no host names, which leaves it
// files and loopback. Tests that need one are skipped under -short.
package browsertest

import (
	"fmt"
	"net/url"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

const (
	// browserLifetime ends a browser that has stopped answering, before go test
	// gives up and leaves it running.
	browserLifetime = 9 * time.Minute
	// awaitLimit ends a test that waits for something that never comes. A busy
	// machine can take a minute to start a browser.
	awaitLimit = 2 * time.Minute
	// The pause between two looks doubles, so that waiting adds little to the load.
	firstPause, longestPause = 5 * time.Millisecond, 250 * time.Millisecond
)

// findBrowser returns the path of the first of the named programs.
func findBrowser(t testing.TB, names ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	return testenv.Program(t, names...)
}

// poll reports whether done became true within awaitLimit.
func poll(done func() bool) bool {
	for end, pause := time.Now().Add(awaitLimit), firstPause; !done(); pause = min(2*pause, longestPause) {
		if time.Now().After(end) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// driver is the protocol of one browser.
type driver interface {
	visit(address string) error
	reload() error
	// evaluate takes an expression for a promise of a string.
	evaluate(expression string) (string, error)
	click(x, y int) error
	press(keys string) error
}

// Tab is a browser's tab in a test. An error of the browser or of a script ends
// the test.
type Tab struct {
	testing.TB
	driver driver
}

// FileURL returns the address of the file at an absolute path.
func FileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// Visit loads a page.
func (t Tab) Visit(address string) {
	t.Helper()
	t.check("visiting "+address, t.driver.visit(address))
}

// Reload loads the page again.
func (t Tab) Reload() {
	t.Helper()
	t.check("reloading", t.driver.reload())
}

// Eval returns a JavaScript expression's value as a string, waiting for it if it
// is a promise.
func (t Tab) Eval(expression string) string {
	t.Helper()
	value, err := t.driver.evaluate(asString(expression))
	t.check("evaluating "+expression, err)
	return value
}

// Want fails the test unless an expression's value prints as want does.
func (t Tab) Want(expression string, want any) {
	t.Helper()
	if got := t.Eval(expression); got != fmt.Sprint(want) {
		t.Errorf("%s = %q, want %q", expression, got, fmt.Sprint(want))
	}
}

// Await waits until a condition is true. It may throw until then, as it does
// while one page replaces another.
func (t Tab) Await(condition string) {
	t.Helper()
	var value string
	var err error
	if !poll(func() bool {
		value, err = t.driver.evaluate(asString(condition))
		return value == "true"
	}) {
		t.Fatalf("waiting for %s: it is %q, with error %v", condition, value, err)
	}
}

// Click scrolls to the first element that matches, and clicks on its middle.
func (t Tab) Click(selector string) {
	t.Helper()
	var x, y int
	_, err := fmt.Sscanf(t.Eval(fmt.Sprintf(`(element => {
		element.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = element.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
	})(document.querySelector(%q))`, selector)), "%d,%d", &x, &y)
	t.check("finding "+selector, err)
	t.check("clicking on "+selector, t.driver.click(x, y))
}

// Press presses and releases each key in turn. Package kb of chromedp names the
// keys that are not characters.
func (t Tab) Press(keys string) {
	t.Helper()
	t.check(fmt.Sprintf("pressing %q", keys), t.driver.press(keys))
}

// Texts returns an expression for the text of every element that matches,
// joined by "|".
func Texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector)
}

func (t Tab) check(doing string, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%s: %v", doing, err)
	}
}

func asString(expression string) string { return "Promise.resolve((" + expression + ")).then(String)" }
