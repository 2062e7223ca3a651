package bridgespage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/lambdalifter/lifter/search/bridges"
)

const (
	// maxSide bounds the rows and the columns of a puzzle on the page.
	maxSide = 100
	// maxThinking is the number of requests that may think at once. Others wait.
	maxThinking = 4
)

// exampleSides are the sizes of the generated examples.
var exampleSides = []int{7, 11, 17}

// Fits returns an error if a puzzle is too large for the page.
func Fits(p *bridges.Puzzle) error {
	if rows, cols := p.Size(); max(rows, cols) > maxSide {
		return fmt.Errorf("the page takes at most %d rows and %[1]d columns, and this puzzle has %d and %d", maxSide, rows, cols)
	}
	return nil
}

// A request is the body of every call.
type request struct {
	Puzzle  string           `json:"puzzle"`
	Bridges []bridges.Bridge `json:"bridges"`
	Example *int             `json:"example"` // for start: an index into exampleSides
}

// A view is all that the page needs to draw a game.
type view struct {
	Puzzle  string           `json:"puzzle"`
	Rows    int              `json:"rows"`
	Cols    int              `json:"cols"`
	Islands []island         `json:"islands"`
	Bridges []bridges.Bridge `json:"bridges"`
	Moves   []bridges.Bridge `json:"moves"`
	Solved  bool             `json:"solved"`
	// Given is set for the puzzle named on the command line, and differs each time that a server starts.
	Given   string        `json:"given,omitempty"`
	Message string        `json:"message,omitempty"`
	Hint    *bridges.Step `json:"hint,omitempty"`
	Impasse *impasse      `json:"impasse,omitempty"`
}

// An impasse is why a puzzle has no solution, whatever is drawn.
type impasse struct {
	Reason  string           `json:"reason"`
	Islands [][2]int         `json:"islands"` // the row and column of each that is to blame
	Forced  []bridges.Bridge `json:"forced,omitempty"`
}

type island struct {
	Row    int `json:"row"`
	Col    int `json:"col"`
	Number int `json:"number"`
	Has    int `json:"has"`
}

func newView(p *bridges.Puzzle) *view {
	v := &view{Puzzle: p.String(), Bridges: p.Drawn(), Moves: p.Moves()}
	v.Rows, v.Cols = p.Size()
	has := map[[2]int]int{}
	for _, b := range v.Bridges {
		has[[2]int{b.Row1, b.Col1}] += b.Count
		has[[2]int{b.Row2, b.Col2}] += b.Count
	}
	full := true
	for _, is := range p.Islands() {
		n := has[[2]int{is.Row, is.Col}]
		v.Islands, full = append(v.Islands, island{Row: is.Row, Col: is.Col, Number: is.Number, Has: n}), full && n == is.Number
	}
	if full {
		if broken := bridges.Check(p); broken != nil {
			v.Message = "Not yet: " + broken.Error() + "."
		} else {
			v.Solved, v.Message = true, "Solved!"
		}
	}
	return v
}

// An action answers one kind of request.
type action func(context.Context, request) (*view, error)

type api struct {
	first    *bridges.Puzzle
	started  time.Time
	limit    time.Duration
	thinking *semaphore.Weighted
}

func newAPI(first *bridges.Puzzle, limit time.Duration) *api {
	return &api{first, time.Now(), limit, semaphore.NewWeighted(maxThinking)}
}

// handle runs an action within the limits. A failure is a line of plain text.
func (a *api) handle(act action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v, err := a.run(w, r, act)
		_, tooLarge := errors.AsType[*http.MaxBytesError](err)
		switch {
		case tooLarge:
			http.Error(w, fmt.Sprintf("The request is larger than the limit of %d bytes.", maxRequest), http.StatusRequestEntityTooLarge)
		case errors.Is(err, context.DeadlineExceeded):
			http.Error(w, fmt.Sprintf("The solver found no answer within %v. Start play with a longer --timeout to give it more.", a.limit), http.StatusServiceUnavailable)
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		default:
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(v) // fails only if the page has gone
		}
	}
}

func (a *api) run(w http.ResponseWriter, r *http.Request, act action) (*view, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	if err != nil {
		return nil, err
	}
	var req request
	if err := json.Unmarshal(body, &req); err != nil {
		return nil, fmt.Errorf("bad request: %w", err)
	}
	ctx, cancel := context.WithTimeout(r.Context(), a.limit)
	defer cancel()
	if err := a.thinking.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer a.thinking.Release(1)
	return act(ctx, req)
}

// start gives a new example, or the puzzle with which the page opens.
func (a *api) start(ctx context.Context, req request) (*view, error) {
	example := 0
	if req.Example != nil {
		example = *req.Example
	} else if a.first != nil {
		v := newView(a.first)
		v.Given = a.started.Format(time.RFC3339Nano)
		return v, nil
	}
	if example < 0 || example >= len(exampleSides) {
		return nil, fmt.Errorf("there is no example %d", example)
	}
	p, err := bridges.Generate(ctx, exampleSides[example], exampleSides[example], rand.Uint64())
	if err != nil {
		return nil, err
	}
	return newView(p), nil
}

// withPuzzle makes an action that works on the request's game.
func withPuzzle(act func(context.Context, *bridges.Puzzle) (*view, error)) action {
	return func(ctx context.Context, req request) (*view, error) {
		puzzles, warnings, err := bridges.Parse("puzzle", req.Puzzle)
		if err != nil {
			return nil, err
		}
		if len(puzzles) > 1 {
			return nil, fmt.Errorf("expected one puzzle, but found %d", len(puzzles))
		}
		if err := Fits(puzzles[0]); err != nil {
			return nil, err
		}
		v, err := act(ctx, puzzles[0].With(req.Bridges...))
		if err == nil && len(warnings) > 0 {
			v.Message = strings.TrimSpace(v.Message + " Warning: " + strings.Join(warnings, "; ") + ".")
		}
		return v, err
	}
}

func look(_ context.Context, p *bridges.Puzzle) (*view, error) { return newView(p), nil }

func saying(p *bridges.Puzzle, message string) *view {
	v := newView(p)
	v.Message = message
	return v
}

// unsolvable shows why a puzzle has no solution.
func unsolvable(ctx context.Context, p *bridges.Puzzle) *view {
	found, marks := bridges.FindImpasse(ctx, p.Bare()), "The trouble is marked in red. "
	if len(found.Forced) > 0 {
		marks = "The trouble is red, and forced bridges are dotted. "
	}
	v := newView(p)
	v.Impasse = &impasse{Reason: "This puzzle has no solution. " + marks + found.Reason, Forced: found.Forced}
	for _, is := range found.Islands {
		v.Impasse.Islands = append(v.Impasse.Islands, [2]int{is.Row, is.Col})
	}
	return v
}

func count(ctx context.Context, p *bridges.Puzzle) (*view, error) {
	found, err := bridges.Solutions(ctx, p.Bare(), 2)
	switch {
	case errors.Is(err, context.DeadlineExceeded): // no reason not to play it
		return saying(p, "There was no time to count this puzzle's solutions."), nil
	case err != nil:
		return nil, err
	case len(found) == 0:
		return unsolvable(ctx, p), nil
	case len(found) == 1:
		return saying(p, "This puzzle has exactly one solution."), nil
	}
	return saying(p, "This puzzle has several solutions."), nil
}

func hint(ctx context.Context, p *bridges.Puzzle) (*view, error) {
	step, err := bridges.Hint(ctx, p)
	if errors.Is(err, bridges.ErrNoSolution) {
		return unsolvable(ctx, p), nil
	}
	v := saying(p, step.Text)
	v.Hint = &step
	return v, err
}

// solve keeps the player's bridges if it can.
func solve(ctx context.Context, p *bridges.Puzzle) (*view, error) {
	message := "Solved."
	solution, err := bridges.Solve(ctx, p)
	if errors.Is(err, bridges.ErrNoSolution) && len(p.Drawn()) > 0 {
		message = "Solved, but not all of your bridges could stay."
		solution, err = bridges.Solve(ctx, p.Bare())
	}
	if errors.Is(err, bridges.ErrNoSolution) {
		return unsolvable(ctx, p), nil
	}
	return saying(p.Bare().With(solution...), message), err
}
