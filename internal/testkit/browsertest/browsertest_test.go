package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestChromium(t *testing.T) { useForm(InChromium(Open(t), t)) }

func TestFirefox(t *testing.T) { useForm(OpenFirefox(t)) }

func useForm(tab Tab) {
	const page = `<p style="height: 3000px"></p><input><button onclick="setTimeout(() => this.textContent = 6 * 7, 50)">?</button>`
	path := filepath.Join(tab.TempDir(), "a page #1.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		tab.Fatal(err)
	}
	tab.Visit(FileURL(path))
	tab.Click("input")
	tab.Press("aC" + kb.ArrowLeft + " ")
	tab.Want(`document.querySelector("input").value`, "a C")
	tab.Click("button")
	tab.Await(Texts("button") + ` === "42"`)
	tab.Reload()
	tab.Want(Texts("button"), "?")
	if _, err := tab.driver.evaluate(asString("missing.name")); err == nil {
		tab.Error("a script that throws gave no error")
	}
}
