package waffle

import (
	"slices"
	"strings"
	"testing"
)

// readAll returns each puzzle or error of text as a string.
func readAll(text string) []string {
	var got []string
	for entry, err := range Read("in", strings.NewReader(text)) {
		if err != nil {
			got = append(got, err.Error())
		} else {
			got = append(got, entry.Puzzle.String())
		}
	}
	return got
}

func TestSpellingsOfAPuzzle(t *testing.T) {
	const letters, colours = "fboue\ng.i.u\nlsoom\ng.e.l\noemna", "gwwgg\nw.w.w\ngygyy\nw.y.w\ngyywg"
	for name, text := range map[string]string{
		"upper case":     strings.ToUpper(example),
		"space holes":    strings.ReplaceAll(example, ".", " "),
		"no holes":       strings.ReplaceAll(example, ".", ""),
		"padded":         "\r\n# today\r\n  " + example + " \t\r\n\r\n",
		"rows on a line": strings.ReplaceAll(letters+" / "+colours, "\n", " "),
		"two grids":      letters + "\n\n" + colours + "\n",
		"slash line":     letters + "\n/\n" + colours,
		"slash in a row": letters + "/" + colours,
		"CR":             strings.ReplaceAll(letters+"\n"+colours, "\n", "\r"),
		"no slash":       strings.ReplaceAll(example, "/", "\t"),
		"quoted columns": `"` + strings.ReplaceAll(example, "/", `","`) + `"`,
		"two lines":      strings.ReplaceAll(example, "/", "\n"),
		"line over rows": example[:25] + "\n" + colours,
		"dash holes":     strings.ReplaceAll(example, ".", "-"),
		"star holes":     strings.ReplaceAll(letters+"\n"+colours, ".", "*"),
		"spreadsheet":    strings.ReplaceAll(strings.Join(strings.Split(letters+"\n"+colours, ""), ","), ".", ""),
		"side by side":   "fboue gwwgg\ng i u w w w\nlsoom/gygyy\ng.e.l\tw.y.w\noemna gyywg",
	} {
		if got := readAll(text); !slices.Equal(got, []string{example}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestSpellingsOfTheColours(t *testing.T) {
	const letters, rows = "FBOUEGIULSOOMGELOEMNA", "gwwgg\nw.w.w\ngygyy\nw.y.w\ngyywg"
	for _, marks := range []string{
		"g,y,n,", "G,Y,N,.", "g,y,b, ", "g,y,x,", "2,1,0,", "2,1,0,.", "g,y,-,.", "g,y,_,_", "g,y,w,-", "g,y,k,", "g,y,.,", "g,y,.,.",
		"🟩,🟨,⬜,", "🟩,🟨,⬛, ", "🟩,🟨,⬜\ufe0f,⬛\ufe0f", "🟩,🟨,⬛,⬜", "🟩,🟨,⬜,⬜", "🟢,🟡,⚪,",
	} {
		m := strings.Split(marks, ",")
		colours := strings.NewReplacer("g", m[0], "y", m[1], "w", m[2], ".", m[3]).Replace(rows)
		letterRows, sideBySide := []string{"fboue", "g i u", "lsoom", "g.e.l", "oemna"}, ""
		for i, row := range strings.Split(colours, "\n") {
			sideBySide += letterRows[i] + " " + row + "\n"
		}
		for _, text := range []string{
			letters + "/" + strings.ReplaceAll(colours, "\n", ""), strings.Join(letterRows, "\n") + "\n" + colours, sideBySide,
		} {
			if got := readAll(text); !slices.Equal(got, []string{example}) {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}

func TestDeluxeWithoutASlash(t *testing.T) {
	letters, colours := strings.Repeat("abcde", 8), strings.Repeat("gyww", 10)
	want := mustPuzzle(t, letters+"/"+colours).String()
	if got := readAll(letters + " " + colours + "\n" + letters + "\n" + colours); !slices.Equal(got, []string{want, want}) {
		t.Errorf("got %q", got)
	}
}

func TestEndlessInputIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"\n":    "the blank lines and comments are longer than the limit of 1 MiB",
		"# c\n": "the blank lines and comments are longer than the limit of 1 MiB",
		"y\n":   "in:1001: stopped at the limit of 1000 bad puzzles in a row",
	} {
		if got := readAll(strings.Repeat(line, 2*maxSkipped) + example); !strings.HasSuffix(got[len(got)-1], want) {
			t.Errorf("%q: the last of %d is %q, want %q", line, len(got), got[len(got)-1], want)
		}
	}
}

func TestABadPuzzleIsNamedAndReadingGoesOn(t *testing.T) {
	for text, want := range map[string]string{
		example[:25]:                            "in:2: no '/' between letters and colours",
		example[1:]:                             "in:2: 20 letters, but a grid has 21",
		example[:50]:                            "in:2: 20 colours for 21 letters",
		example + "r":                           "in:2: 'r' is not a colour",
		example + ".":                           "in:2: a '.' after the last of the colours",
		"é" + example[1:]:                       "in:2: unexpected 'é'",
		"f." + example[1:]:                      "in:2: a '.' in row 1, column 2 of the letters",
		"fboue\r\ng.i.u\r\nlsoo":                "in:4: row 3 has 4 letters, but needs 5",
		"fboue\ng.i.u\nlsoom\ng.e.l\noemna\n\n": "in:2: expected letters/colours, or 5 rows of letters and 5 of colours; found 5",
	} {
		got := readAll("\n" + text + "\n" + example)
		if len(got) != 2 || !strings.HasPrefix(got[0], want) || got[1] != example {
			t.Errorf("%q: got %q, want %q and the next puzzle", text, got, want)
		}
	}
}

func TestLongLine(t *testing.T) {
	got := readAll(example + "\n" + strings.Repeat("a", 2*maxLine))
	if want := []string{example, "in:2: the line is longer than the limit of 4096 bytes"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(example)
	f.Add("fboue,g_i_u,lsoom,g-e-l,oemna\ng..gg...gygyy\n.y.gyy.g")
	f.Add("FBOUEGIULSOOMGELOEMNA/🟩⬜⬜🟩🟩n-n-n21211w⬛y⬛wgyywg")
	f.Add("fboue gwwgg\ng i u w w w\nlsoom/gygyy\ng.e.l\tw.y.w\noemna gyywg")
	f.Fuzz(func(t *testing.T, text string) {
		for entry, err := range Read("in", strings.NewReader(text)) {
			if err == nil && mustPuzzle(t, entry.Puzzle.String()) != entry.Puzzle {
				t.Errorf("%v does not read back", entry.Puzzle)
			}
		}
	})
}
