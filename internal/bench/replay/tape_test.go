package replay

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/internal/testkit/minetest"
	"github.com/lambdalifter/lifter/sim"
)

var allFrames = Frames{To: math.MaxInt}

func record(t testing.TB, m *sim.Map, routes ...string) Show {
	t.Helper()
	show := Show{Title: "mine"}
	for _, text := range routes {
		route, _ := sim.ParseRoute(text)
		tape, err := Record(m, route, "route")
		if err != nil {
			t.Fatal(err)
		}
		show.Tapes = append(show.Tapes, tape)
	}
	return show
}

func randomRoute(rng *rand.Rand, length int) string {
	route := make(sim.Route, length)
	for i := range route {
		route[i] = minetest.Moves[rng.IntN(len(minetest.Moves))]
	}
	return route.String()
}

// after returns the game after the first steps of a route, and its board as one line.
func after(m *sim.Map, route string, steps int) (*sim.Game, string) {
	game := sim.NewGame(m)
	for _, move := range []byte(route[:steps]) {
		game.Step(sim.Move(move))
		game.Forget()
	}
	return game, strings.ReplaceAll(game.Board(), "\n", "")
}

func TestTapeAgreesWithSimAtAnyStep(t *testing.T) {
	if len(tiles.Symbols) > 1<<tileBits {
		t.Fatalf("%d tiles do not fit in %d bits", len(tiles.Symbols), tileBits)
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		m, route := minetest.Random(t, rng, 9, 9), randomRoute(rng, rng.IntN(60))
		c := record(t, m, route).cursors()[0]
		if end := sim.Play(m, sim.Route(route)); c.Steps() != end.Steps() || c.Score() != end.Score() || c.end.outcome != end.Outcome() {
			t.Fatalf("%s on\n%s: %s, want %v with %d", route, m, c.Ending(), end.Outcome(), end.Score())
		}
		for range 8 {
			c.seek(rng.IntN(c.Steps() + 2))
			game, board := after(m, route, c.step)
			for cell := range board {
				if c.symbol(cell) != board[cell] {
					t.Fatalf("%s on\n%s: cell %d at step %d is %q, want %q", route, m, cell, c.step, c.symbol(cell), board[cell])
				}
			}
			if got := c.now(); got.score != game.Score() || got.razors != game.Razors() || got.water != game.WaterLevel() {
				t.Fatalf("%s on\n%s: step %d has %+v", route, m, c.step, got)
			}
		}
	}
}

func TestOnlyLambdasLeftBehindAreMarked(t *testing.T) {
	// The robot takes the lambda under the rock, which falls and breaks there.
	c := record(t, minetest.Parse(t, `#@###`, `#\R.\`, `####L`), "LRW").cursors()[0]
	for step, want := range [][]int{{9}, {9}, {6, 9}, {6, 9}} {
		c.seek(step)
		var got []int
		for cell := range c.board {
			if c.isMissed(cell) {
				got = append(got, cell)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("step %d marks cells %v, want %v", step, got, want)
		}
	}
}

// collision has two higher-order rocks that slide into one cell at step 1.
var collision = []string{`@ @#R#`, `* *#.#`, `#####L`}

func TestEveryMissedLambdaIsMarked(t *testing.T) {
	want := []missedLambda{{cell: 7, since: 1, destroyed: true}, {cell: 7, since: 1}}
	if got := record(t, minetest.Parse(t, collision...), "W").Tapes[0].missed; !slices.Equal(got, want) {
		t.Errorf("missed %+v, want %+v", got, want)
	}
	rng := rand.New(rand.NewPCG(3, 3))
	for range 3000 {
		m, route := minetest.Random(t, rng, 9, 9), randomRoute(rng, 20)
		tape := record(t, m, route).Tapes[0]
		if want := m.Lambdas() - tape.gauges[tape.Steps()].collected; len(tape.missed) != want {
			t.Fatalf("%s on\n%s: missed %+v, want %d", route, m, tape.missed, want)
		}
	}
}

func TestLabelsCannotSteerATerminal(t *testing.T) {
	show := record(t, minetest.Parse(t, `R\L`), "R", "W")
	show.Tapes[0].Label = "a\x1b[2J\u202e\x9b"
	var text strings.Builder
	if err := show.WriteText(t.Context(), &text, allFrames); err != nil {
		t.Fatal(err)
	}
	if got := text.String(); strings.ContainsAny(got, "\x1b\u202e\ufffd") || !strings.Contains(got, `a\x1b[2J\u202e\x9b: Aborted`) {
		t.Errorf("the frames are %q", got)
	}
}

func TestDifference(t *testing.T) {
	m := minetest.Parse(t, `R   \L`, `      `)
	for _, test := range []struct {
		a, b string
		want int
	}{{"RRD", "RRU", 3}, {"L", "R", 1}, {"RR", "RRR", 3}, {"RRA", "RR", 0}, {"RRRRRU", "RRRRRD", 0}, {"", "", 0}} {
		if got := record(t, m, test.a, test.b).Difference(); got != test.want {
			t.Errorf("%q and %q differ at %d, want %d", test.a, test.b, got, test.want)
		}
	}
}

func TestEveryTileLooksDifferent(t *testing.T) {
	atlas, seen := tiles.NewAtlas(gifLeastTile), make(map[string]byte)
	for _, symbol := range []byte(tiles.Symbols) {
		picture := image.NewGray(image.Rect(0, 0, atlas.Size, atlas.Size))
		atlas.Draw(picture, image.Point{}, symbol)
		if other, taken := seen[string(picture.Pix)]; taken {
			t.Errorf("in grey, %q looks like %q", symbol, other)
		}
		seen[string(picture.Pix)] = symbol
	}
}

func animate(t *testing.T, show Show) *gif.GIF {
	t.Helper()
	var file bytes.Buffer
	if err := show.WriteGIF(t.Context(), &file, allFrames); err != nil {
		t.Fatal(err)
	}
	film, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	return film
}

func TestGIFFramesAddUpToTheGame(t *testing.T) {
	show := record(t, minetest.Parse(t, `#*####`, `R.\ \L`, ``, `Flooding 3`), "RRRRR", "RRL")
	film := animate(t, show)
	if len(film.Image) != 6 {
		t.Fatalf("%d frames, want 6", len(film.Image))
	}
	painter, shown := newPainter(show), image.NewRGBA(film.Image[0].Rect)
	for step, frame := range film.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		for i, want := range painter.paint(step).Pix {
			if miss := int(shown.Pix[i]) - int(want); max(miss, -miss) > 48 {
				t.Fatalf("frame %d: byte %d is %d, want about %d", step, i, shown.Pix[i], want)
			}
		}
	}
}

func TestGIFRefusesALargeMap(t *testing.T) {
	show := record(t, minetest.Parse(t, "RL"+strings.Repeat(".", MaxGIFSide)), "")
	if err := show.WriteGIF(t.Context(), new(bytes.Buffer), allFrames); err == nil || !strings.Contains(err.Error(), "--html") {
		t.Errorf("WriteGIF: %v", err)
	}
}
