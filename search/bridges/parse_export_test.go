package bridges

import (
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// One puzzle of 2 rows and 3 columns, as pzpr exports it.
const (
	exported      = "2.3\n..1\n"
	pzprFolded    = "pzprv3/hashikake/2/3/2 . 3 /. . 1 /0 0 /0 0 /0 0 0 /"
	pzprDuplicate = "http://pzv.jp/p.html?type=player&pzprv3/hashikake/2/3/2%20.%203%20/.%20.%201%20/0%200%20/0%200%20/0%200%200%20//"
	pzprNotes     = "\ninfo:{\n \"metadata\": {\n  \"author\": \"a/b, 100%\",\n  \"source\": \"Vol 12\"\n }\n}"
	pencilboxText = "2\n3\n2 . 3 \n. . 1 \n0 0 0 \n0 0 0 \n"
	kanpenProblem = "http://www.kanpen.net/hashi.html?problem=2/3/2_._3_/._._1_//"
	pencilboxXML  = `<?xml version="1.0" encoding="UTF-8"?>
<puzzle type="hashi"><size row="2" col="3"/><property><author value="“me” # 1"/></property>
<board><number r="1" c="1" n="2"/><number r="1" c="3" n="3"/><number r="2" c="3" n="1"/></board>
<answer><arow row="1"><z/><z/><z/></arow><arow row="2"><z/><z/><z/></arow></answer></puzzle>`
)

// edit replaces the first old in a text.
func edit(text, old, replacement string) string { return strings.Replace(text, old, replacement, 1) }

func TestUnplayedExportsReadAlike(t *testing.T) {
	file, notes := strings.ReplaceAll(pzprFolded, "/", "\n"), strings.ReplaceAll(pzprNotes, "\n", "/")
	for _, text := range []string{
		file + pzprNotes, file + "http://pzv.jp/p.html?hashi/3/2/2g3h1", file + "\nhistory:{\n \"version\": 0.4,\n \"current\": 12\n}", strings.ToUpper(file),
		pzprFolded, pzprFolded + notes, edit(pzprFolded, "v3", "v3.1"), strings.ToUpper(pzprFolded), `"` + pzprFolded + `"`,
		pzprDuplicate, pzprDuplicate + url.PathEscape(notes), "https://puzz.link/p?" + pzprFolded + notes, "puzz.link/p?" + url.PathEscape(file),
		pencilboxText, strings.ReplaceAll(pencilboxText, " \n", "\r\n\r\n"), strings.ReplaceAll(pencilboxText, " ", "\t"), "# mine\n" + pencilboxText,
		pencilboxXML, "\ufeff\n" + edit(pencilboxXML, "UTF-8", "UTF-16"),
		kanpenProblem, strings.TrimSuffix(kanpenProblem, "_//"), strings.ToUpper(kanpenProblem), edit(kanpenProblem, "http://", "") + "&from=mail",
		"http://www.kanpen.net/hashi.html?pzpr=/3/2/2g3h1", "http://pzv.jp/p.html?m+hashikake/3/2/2g3h1",
	} {
		puzzles, warnings, err := Parse("f", text)
		if err != nil || len(warnings) > 0 || len(puzzles) != 1 || puzzles[0].String() != exported {
			t.Errorf("%q: got %v, %q, %v", text, puzzles, warnings, err)
		}
	}
	if puzzles, _, err := Parse("f", pzprFolded+"\n"+kanpenProblem+"\n"+pzprDuplicate); len(puzzles) != 3 {
		t.Errorf("one to a line: got %v, %v", puzzles, err)
	}
}

func TestPencilboxIsToldFromAGrid(t *testing.T) {
	for text, want := range map[string]string{
		"2\n2\n2 2\n2 2\n0 0\n0 0": "22\n22\n",
		"1\n3\n1 . 1\n0 0 0":       "1.1\n",
		"3\n1\n1\n.\n1\n0\n0\n0":   "1\n.\n1\n",
		"1\n1\n1\n0":               "1\n1\n1\n.\n",
		"1\n2\n1 1\n1 1":           "1..\n2..\n1.1\n1.1\n",
	} {
		if got := mustParse(t, text).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestPlayedExportsWarnOfTheirMoves(t *testing.T) {
	for text, at := range map[string]string{
		edit(pzprFolded, "0 0", "2 2"):              "f:1: ",
		edit(pzprDuplicate, "0%200", "0%20-1"):      "f:1: ",
		edit(pencilboxText, "0 0 0", "0 8 0"):       "f:5: ",
		edit(pencilboxXML, "<z/><z/>", "<z/><n8/>"): "f:4: ",
		tathamSaved + "SOLVE   :12:S;L0,0,2,0,2":    "f:9: ",
	} {
		if _, warnings, err := Parse("f", text); err != nil || len(warnings) != 1 || warnings[0] != at+movesLeftOut {
			t.Errorf("%q: got %q, %v", text, warnings, err)
		}
	}
}

func TestBadExportsNameLineAndCause(t *testing.T) {
	const variant = "f:1: v: in the link marks a variant"
	for _, c := range []struct{ text, want string }{
		{"http://pzv.jp/p.html?hashi/v:/3/2/2g3h1", variant},
		{"https://puzz.link/p?hashi_edit/V%3Aloops/3/2/2g3h1", variant},
		{"hashi/v:/3/2/2g3h1", variant},
		{"http://www.kanpen.net/hashi.html?pzpr=v:/3/2/2g3h1", variant},
		{"pzprv3/", "f:1: the saved game ends before its grid"},
		{edit(pzprFolded, "hashikake", "lits"), `f:1: this is a game of "lits"`},
		{edit(pzprFolded, ". . 1", ". 1"), "f:1: the size promises 3 columns, but row 2 of 2 has 2"},
		{edit(pzprFolded, "/2/3/", "/1/3/"), "f:1: the size promises 1 rows, but there are more"},
		{edit(pzprFolded, "/2/3/", "/2/-3/"), "f:1: expected the number of columns"},
		{edit(pzprFolded, "/2/3/", "/2/9999999/"), "limit of 4194304 cells"},
		{pzprFolded + strings.Repeat("/", maxLink), "f:1: the link is longer than the limit"},
		{edit(pencilboxText, ". . 1", ". . 9"), "f:4: '9' in a saved game is an island with no number"},
		{edit(pencilboxText, ". . 1", ". x 1"), `f:4: "x" is not a number`},
		{edit(kanpenProblem, "hashi", "sudoku"), `f:1: this is a game of "sudoku"`},
		{edit(kanpenProblem, "._._1_//", ""), "f:1: expected the number of rows, which is at most the 1 below"},
		{edit(pencilboxXML, "hashi", "lits"), `f:2: this is a game of "lits"`},
		{edit(pencilboxXML, `r="2"`, `r="3"`), "f:3: expected an island within the <size>"},
		{edit(pencilboxXML, `n="1"`, `n="9"`), "f:3: '9' in a saved game is an island with no number"},
		{edit(pencilboxXML, `row="2"`, `row="-2"`), "f:2: expected one size"},
		{edit(pencilboxXML, `row="2"`, `row="9999999"`), "limit of 4194304 cells"},
		{edit(pencilboxXML, "</puzzle>", ""), "f:4: XML syntax error"},
		{`<?xml version="1.0"?><svg/>`, "f:1: the grid has no islands"},
		{pencilboxXML + strings.Repeat(" ", maxXML), "f: longer than the limit of 4194304 bytes for XML"},
	} {
		if _, _, err := Parse("f", c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.100q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestFilesOfTheRealPrograms(t *testing.T) {
	const want = "4.2..\n.3..2\n3....\n.3.1.\n3.4.3\n"
	parse := func(name string) ([]*Puzzle, []string, error) {
		text, err := os.ReadFile(testenv.Shared(t, "faults", name))
		if err != nil {
			t.Fatal(err)
		}
		return Parse(name, string(text))
	}
	for _, name := range []string{"pzpr/duplicate-link.txt", "pzpr/slashes.txt", "pzpr/metadata.txt"} {
		if puzzles, warnings, err := parse(name); err != nil || len(warnings) > 0 || puzzles[0].String() != want {
			t.Errorf("%s: got %v, %q, %v", name, puzzles, warnings, err)
		}
	}
	if _, warnings, err := parse("tatham-solved.sav"); err != nil || len(warnings) != 1 {
		t.Errorf("a solved game: got %q, %v", warnings, err)
	}
}
