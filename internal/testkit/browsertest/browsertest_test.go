package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestOpenRunsAPageFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a page #1.html")
	if err := os.WriteFile(path, []byte("<script>document.title = 6 * 7</script>"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx := Open(t)
	Do(ctx, t, chromedp.Navigate(FileURL(path)))
	if got := Eval[string](ctx, t, "document.title"); got != "42" {
		t.Errorf("title = %q, want 42", got)
	}
}
