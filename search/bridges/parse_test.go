package bridges

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	pzprSaved   = "pzprv3\nhashikake\n3\n3\n2 . 3 \n. . . \n. . 1 \n0 0 \n0 0 \n0 0 \n0 0 0 \n0 0 0 \n"
	tathamSaved = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\nGAME    :7:Bridges\nPARAMS  :13:7x7i30e10m2d0\n" +
		"CPARAMS :13:3x3i30e10m2d0\nDESC    :5:2a3e1\nNSTATES :1:1\nSTATEPOS:1:1\n"
)

func TestFormsOfOnePuzzleReadAlike(t *testing.T) {
	const want = "2.3\n...\n..1\n"
	for _, text := range []string{
		want, "203\n000\n001", "2 3\n\n  1\n", "\ufeff2.3\r\n...\r\n..1\r\n", "\n\n2.3  \n...\t\n..1\n \n\n", "2.3\r...\r..1", "2.3\n…\n..1",
		"3 3 3\n2 0 3\n0 0 0\n0 0 1\n", "\n 3\t3 3 \r\n\r\n 2  0  3 \r\n0\t0\t0\r\n0 0 1\r\n\r\n",
		"3x3m2:2a3e1", " 3X3M2:2A3E1 \r\n\n", "3x3:2a3bc1", "3x3i30e10m2d0:2a3e1", "3m2:2a3e1", "3:2a3e1",
		"3 3\n2.3\n...\n..1", "3x3\n2 3\n\n  1", "3\n2.3\n...\n..1", "3,3\n\n203\n000\n001", "3 3\n2-3\n---\n--1", "3 3 3\n2.3\n...\n..1",
		"3 3\n2 - 3\n- - -\n- - 1\n", "2, 0, 3\n0, 0, 0\n0, 0, 1\n", "2 . 3\n\n. . .\n. . 1", "2\t_\t3\n_\t_\t_\n_\t_\t1", "2_3\n___\n__1",
		`"2"," 0"," 3"` + "\n" + `"0"," ","0 "` + "\n'0',' 0',' 1'",
		"2,,3\n,,\n,,1", "2\t\t3\n\t\t\n\t\t1", "2;0;3;\n0;0;0;\n;;;\n0;0;1;", "2,,3\n0,0,0\n,,1", "2,0,3\n0,0,\n,0,1", "3,3,\n2,0,3\n0,0,0\n0,0,1", `"2","0","3"` + "\n0,0,0\n0,0,1",
		"# my puzzle\n2.3\n...\n..1", "// 1, 2\n\n3 3 # size\n2.3\n  % water\n...\n..1 # last\n#", "# id\n3x3m2:2a3e1 # easy",
		"```csv\nsep=,\n2.0,0.0,3.0\n0,0,0\n0,0,1e+00\n```", "; by me\n2·3\n···\n··1", "[[2,0,3],[0,0,0],[0,0,1]]", "[\n [2, 0, 3],\n [0, 0, 0],\n [0, 0, 1]\n]", "[[2 0 3]\n [0 0 0]\n [0 0 1]]",
		"3\n3\n2 0 3\n0 0 0\n0 0 1", "3\n3\n2.3\n...\n..1", pzprSaved, tathamSaved, "[['2','-','3'],[None,null,-1],['.','.','1']]",
		"https://puzz.link/p?hashi/3/3/2g3k1", "http://pzv.jp/p.html?hashikake/3/3/2g3k1/", "<https://pzprxs.vercel.app/p?hashi_edit/3/3/2g3hi1>",
		"puzz.link/p?hashi/3/3/2G3K1&from=mail", "hashi/3/3/2g3k1", "https://puzz.link/p?hashi%2F3%2F3%2F2g3k1",
		"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/bridges.html#3x3m2:2a3e1", "file:///puzzles/bridges.html#3m2%3A2a3e1",
	} {
		puzzles, warnings, err := Parse("f", text)
		if err != nil || len(warnings) > 0 || len(puzzles) != 1 || puzzles[0].String() != want {
			t.Errorf("%q: got %v, %q, %v", text, puzzles, warnings, err)
		}
	}
}

func TestGridsThatStartLikeAHeader(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 1":                       "1.2.1\n",
		"2 3 2\n\n1 1 1":              "2.3.2\n.....\n1.1.1\n",
		"1 3 2\n1 0 1":                "1.1\n", // the header agrees
		"2 3\n\n1 2":                  "2.3\n...\n1.2\n",
		"2 3\n| H\n1 2":               "2.3\n...\n1.2\n",
		"2 3\n|.H\n1.2":               "2.3\n...\n1.2\n",
		"3 3\n0 0\n2 2":               "33\n..\n22\n",
		"2 . 3\n    1":                "2...3\n....1\n",
		"2 4\n2..2\n2..2":             "2..2\n2..2\n",
		"4 2\n2..2\n2..2":             "2..2\n2..2\n",
		"3 5\n2  2 \n1  1 \n     \n":  "2..2.\n1..1.\n.....\n",
		"2 5\n1\t\t\t1\t\n\t\t\t\t\n": "1..1.\n.....\n",
		"3  4\n \n 1 3\n1":            "3..4\n....\n.1.3\n1...\n",
		"2  1\n3  2":                  "2..1\n3..2\n",
		"3 1 2\n1 0 1":                "1.1\n",
		"3 2\n2 3 2\n2 3 2":           "232\n232\n",
		"2x2\n0 0\n2 2":               "..\n22\n",
		"2x3\n2 2\n0 0\n2 2":          "22\n..\n22\n",
		"2 5\n2   2\n1   1":           "2...2\n1...1\n", // no top row ends in a 5
		"3\n3\n2 3\n\n  1":            "3..\n3..\n2.3\n...\n..1\n",
		",0,1\n2,0,":                  "..1\n2..\n",
		"hashi/3/2/1g1i":              "1.1\n...\n",
	} {
		puzzles, warnings, err := Parse("f", text)
		if err != nil || len(warnings) > 0 || puzzles[0].String() != want {
			t.Errorf("%q: got %v, %q, %v", text, puzzles, warnings, err)
		}
	}
}

func TestDrawnBridgesAreRead(t *testing.T) {
	got := mustParse(t, "4==5-1\nH  \"\n3..4-1\n|  |\n1  1").Drawn()
	want := []Bridge{{0, 0, 0, 3, 2}, {0, 0, 2, 0, 2}, {0, 3, 0, 5, 1}, {0, 3, 2, 3, 2}, {2, 0, 4, 0, 1}, {2, 3, 2, 5, 1}, {2, 3, 4, 3, 1}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBadTextNamesLineAndCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"f", " \n", "f: is empty"},
		{"f", "...\n...", "f:1: the grid has no islands"},
		{"f", "\n1.1\n.9.", "f:3: unexpected '9' in column 2"},
		{"f", "# c\n1,x,1", `f:2: "x" is not a number from 0 to 8`},
		{"f", "2 - 3\n- -\n- - 1", "f:2: this row has 2 cells, but the row on line 1 has 3"},
		{"f", "2 - 12\n- - -", "f:1: an island of 12 needs more than two bridges"},
		{"f", "4 4\n2..3\n....\n...1", "f:1: the header promises 4 rows, but there are 3; if line 1 is a row"},
		{"f", "3 4\n2 0 3\n0 0 0\n0 0 1", "f:1: the header promises 4 rows, but there are 3"},
		{"f", "3 2 2\n1 1\n0 0", "f:1: the header promises 3 rows, but there are 2"},
		{"f", "2 2\n0 0\n2 2", "f:1: this line has two readings: the size of the grid below it, or a first row of islands; for the size write 2x2 in its place, and for islands write 2x3 above it"},
		{"f", "3 3\n2 3\n\n  1", "f:1: this line has two readings"},
		{"f", "#REF!,0,3\n0,0,1", `f:1: "#REF!" is not a number`},
		{"f", "2.5,0,3", `f:1: "2.5" is not a number`},
		{"f", "2 # 3\n# # #\n# # 1", "f:1: unexpected '#' in column 3"},
		{"f", "[[2,\n2]]", "f:1: expected each row in square brackets on one line"},
		{"f", strings.Repeat("[1]", maxLines+1), "f: longer than the limit of 262144 lines"},
		{"f", "hashi/3/1/" + strings.Repeat("z", maxLink), "f:1: the link is longer than the limit"},
		{"f", "3x1m2:1A1", "'A' in the game ID: an island of 10 needs more than two bridges"},
		{"f", "3m4:4aGe4", "m4 is not supported"},
		{"f", "https://puzz.link/p?nurikabe/3/3/2g3k1", `a game of "nurikabe", not of Bridges`},
		{"f", "https://a.test/js/loopy.html#3x3:2a3e1", `a game of "loopy", not of Bridges`},
		{"f", "https://a.test/js/bridges.html#7x7m2%23123", "random seed"},
		{"f", "https://a.test/puzzle/17", "links are never fetched"},
		{"f", "pzprv3\nhashikake\n3", "f:1: the saved game ends before its grid"},
		{"f", "pzprv3\nslither\n1\n2\n1 1", `f:2: this is a game of "slither"`},
		{"f", "pzprv3\nhashikake\n2\n2\n1 1", "f:3: expected the number of rows"},
		{"f", "pzprv3\nhashikake\n1\n3\n1 1", "f:5: the size promises 3 columns, but row 1 of 1 has 2"},
		{"f", "pzprv3\nhashikake\n1\n2\n1 -", "f:5: '-' in a saved game is an island with no number"},
		{"f", strings.Replace(tathamSaved, "Bridges", "Net", 1), `f:3: this is a game of "Net"`},
		{"f", "SAVEFILE:\nGAME:7:Bridges", "f:1: the saved game has no CPARAMS line"},
		{"f", "hashi/3/1/1gc", "an island of 12 needs"},
		{"f", "hashi/3/1/1g.", "an island with no number"},
		{"f", "hashi/3/1/1h1", "the link describes 4 cells, but a 3x1 grid has 3"},
		{"f", "hashi/99999999999999999999/3/1", "limit of 4194304 cells"},
		{"f", strings.Repeat("\n", maxLines+1), "f: longer than the limit of 262144 lines"},
		{"f", "1.1\n|..", "f:2: the bridge in column 1 does not run"},
		{"f", "2-=2", "f:1: the bridge in column 2 does not run"},
		{"f", "1|1", "f:1: the bridge in column 2 does not run"},
		{"f", strings.Repeat("1", 3000) + strings.Repeat("\n1", 3000), "limit of 4194304 cells"},
		{"f", strings.Repeat(" ", MaxText+1), "f: larger than the limit of 16 MiB"},
		{"f.has", "2 2 2\n1 1\n0", "f.has:3: this row has 1 cells, but the row on line 2 has 2"},
		{"f.HAS", "2 2 3\n1 1\n0 0", "f.HAS:1: the header promises 3 islands, but there are 2"},
		{"f.has", "3 2 2\n1 1\n0 0\n0 0\n0 0", "f.has:1: the header promises 3 rows, but there are 4"},
		{"f", "3 4\n2.3\n...", "f:1: the header promises 4 rows, but there are 2"},
		{"f.has", "1 2 2\n1 1\n0 0", "f.has:1: the header promises 1 rows, but there are 2"},
		{"f", "2 2 2\n1 9\n0 0", "f:2: an island of 9 needs"},
		{"f", "3x1m3:1a1", "f:1: m3 is not supported"},
		{"f", "3x1m2L:1a1", "the rule against loops"},
		{"f", "3x1m2q:1a1", `unknown parameter "q"`},
		{"f", "3x1m2#1234", "random seed"},
		{"f", "3x1m2:1a1\n\n3x1m2:1b1", "f:3: the game ID describes 4 cells, but a 3x1 grid has 3"},
		{"f", "3x1m2:1a", "describes 2 cells"},
		{"f", "3x1m2:1a9", "an island of 9 needs"},
		{"f", "3x1m2:c", "no islands"},
		{"f", "0x0m2:", "no islands"},
		{"f", "3x1m2:1a1\n1.1", "f:2: expected one whole game ID"},
		{"f", "99999999999999999999x4294967296m2:1", "limit of 4194304 cells"},
	} {
		if _, _, err := Parse(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestDoubtfulTextGetsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"2.2\n..\n2.2":        "f:2: this row has 2 cells and the longest has 3",
		"2.2\n\n2.2":          "f:2: this row has 0 cells",
		"1 3 4\n1 0 1":        "f:1: the header promises 4 islands, but there are 2; the line is read as a row of islands, not as a header",
		"5 5\n2   2\n\n1   1": "f:1: the header promises 5 rows, but there are 3; the line is read as a row",
		"1,0,1\n0,0,0\n0,0,0\n\n2,0,2\n0,0,0\n0,0,0": "f:5: this row has two readings",
		"0,1,2\n2,0,3\n0,0,1":                        "f:1: this row has two readings, the numbers of the columns or islands",
		"2x1:11\teasy\n2x1:22,hard":                  `f:1: what follows a game ID or a link on its line is left out, here "easy"`,
		pzprSaved + "2 0":                            "f:13: the moves in the saved game are left out",
		tathamSaved + "MOVE    :10:L0,0,2,0,1":       "f:9: the moves in the saved game are left out",
		"2-2\n2-2":                                   "f:1: '-' has two readings here",
		"hashi/3/2/1g1":                              "f:1: the link describes 3 cells, but a 3x2 grid has 6; the rest is read as water",
	} {
		if _, warnings, err := Parse("f", text); err != nil || len(warnings) != 1 || !strings.HasPrefix(warnings[0], want) {
			t.Errorf("%q: got %q, %v; want %q", text, warnings, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"2-3\n..H\n..2", "2 2 2\n1 1\n0 0", "3x3m2:2a3e1\n2x1:11", ".1.\n1-1\n.1.", "\v",
		"# c\n2 3\n1 - 1\n- - -", "1,,1\n,,", "[[1,0,1],\n[0,0,0]]", "2x1\n1\t1", "3m2:2a3e1", "https://puzz.link/p?hashi/3/3/2g3k1", "a.b/bridges.html#2x1:11",
		pzprSaved, tathamSaved, "3\n3\n2.3\n...\n..1", pzprFolded, pzprDuplicate, pencilboxText, pencilboxXML, kanpenProblem,
		"a.b/hashi.html?pzpr=/3/3/2g3k1", "hashi/v:/3/3/2g3k1", pzprSaved + pzprNotes} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, _, err := Parse("f", text)
		if (err == nil) == (len(puzzles) == 0) {
			t.Fatalf("%d puzzles and error %v", len(puzzles), err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, p := range puzzles {
			if again := mustParse(t, p.String()); again.String() != p.String() {
				t.Errorf("%q reads back as %q", p, again)
			}
			if solution, err := Solve(ctx, p); err == nil {
				if err := Check(p.With(solution...)); err != nil {
					t.Error(err)
				}
			}
			if step, err := Hint(ctx, p); err == nil && step.Text == "" {
				t.Errorf("a hint with no text: %+v", step)
			}
		}
	})
}
