package heuristic

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestTableIsSound(t *testing.T) {
	if len(table) > maxWeights {
		t.Fatalf("%d weights, room for %d", len(table), maxWeights)
	}
	for i, p := range Table() {
		if id, _ := lookUp(p.Name); int(id) != i || p.Doc == "" || p.Min >= p.Max || p.Default < p.Min || p.Default > p.Max {
			t.Errorf("bad row %+v", p)
		}
	}
}

func TestReadWeights(t *testing.T) {
	var want Weights
	if err := want.Set("reward", 7); err != nil {
		t.Fatal(err)
	}
	written, _ := json.Marshal(want)
	for _, text := range []string{
		string(written),
		`{"version": 1, "weights": {"reward": 7}}`,
		`{"reward": 7}`,
		"\uFEFF\r\n{\r\n \"Weights\": {\"REWARD\": 7.0}\r\n}\r\n\r\n",
	} {
		if got, err := ReadWeights("w", strings.NewReader(text)); err != nil || got != want {
			t.Errorf("%q: got reward %d, %v", text, got.Of(Reward), err)
		}
	}
}

func TestBadWeights(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "w:1: the JSON ends too soon",
		"[1]":                           "w:1: expected a JSON object",
		"{\n\"rewart\": 1}":             `w:2: unknown weight "rewart"`,
		"{\n\n\"reward\": -1}":          "w:3: weight reward is -1, outside its range",
		`{"reward": 1.5}`:               `w:1: "reward" needs a whole number`,
		`{"reward": "1"}`:               `w:1: "reward" needs a whole number`,
		`{"reward": 1, "Reward": 2}`:    "w:1: weight Reward is given twice",
		`{"version": 2, "weights": {}}`: "w:1: weights format version 2 is unknown",
		"{}\n{}":                        "w:2: text after the closing }",
		strings.Repeat(" ", 1<<20+1):    "w:1: a weights file is at most 1 MiB",
	} {
		if _, err := ReadWeights("w", strings.NewReader(text)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzReadWeights(f *testing.F) {
	f.Add(`{"version": 1, "weights": {"reward": 7}}`)
	f.Fuzz(func(t *testing.T, text string) {
		w, err := ReadWeights("w", strings.NewReader(text))
		if err != nil {
			return
		}
		var again Weights
		if written, _ := json.Marshal(w); json.Unmarshal(written, &again) != nil || again != w {
			t.Errorf("%s does not read back", written)
		}
	})
}
