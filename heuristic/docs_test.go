package heuristic

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheManualListsEveryWeight(t *testing.T) {
	page, err := os.ReadFile("../docs/bot.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range Table() {
		row := fmt.Sprintf("| `%s` | %d | %d to %d | %s |\n", p.Name, p.Default, p.Min, p.Max, p.Doc)
		if !strings.Contains(string(page), row) {
			t.Errorf("docs/bot.md lacks the row\n%s", row)
		}
	}
}
