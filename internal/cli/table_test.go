package cli

import (
	"strings"
	"testing"
)

func TestTableKeepsTextAsText(t *testing.T) {
	table := NewTable("map", ">=gain", "note")
	table.Add("鉱山", "-12", "a|b")
	table.Add("=1\x1b[2J", "3")
	var text, markdown, csv strings.Builder
	if err := table.WriteCSV(&csv); err != nil {
		t.Fatal(err)
	}
	table.WriteText(&text)
	table.WriteMarkdown(&markdown)
	for got, want := range map[string]string{
		text.String():     "map        =gain  note\n鉱山         -12  a|b\n=1\\x1b[2J      3\n",
		markdown.String(): "| map | =gain | note |\n| --- | ---: | --- |\n| 鉱山 | -12 | a\\|b |\n| =1\\\\x1b\\[2J | 3 |  |\n",
		csv.String():      "map,'=gain,note\n鉱山,-12,a|b\n'=1\\x1b[2J,3,\n",
	} {
		if got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	const text = "é \"a\"\x1b]0;x\a\u009b\u202e\xff\r\n\tb\r"
	if got, want := Printable(text), `é "a"\x1b]0;x\a\u009b\u202e\xff\r\n\tb\r`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := PrintableLines(text), `é "a"\x1b]0;x\a\u009b\u202e\xff`+"\n\tb"+`\r`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
