package bingo

import (
	"io"
	"math/big"
)

// A Step is one draw of a game that is played out.
type Step struct {
	Turn int      `json:"turn"`
	Draw *big.Int `json:"draw"`
	// Marks are the cells that the draw marks on boards still in play.
	Marks []Mark `json:"marks"`
	Wins  []Win  `json:"wins"`
}

// A Mark is a cell of a board, with everything counted from 1.
type Mark struct {
	Board  int `json:"board"`
	Row    int `json:"row"`
	Column int `json:"column"`
}

// A card is a board in play.
type card struct {
	rows, columns []int // unmarked cells in each
	unmarked      big.Int
	won           bool
}

// Play gives the same outcome as Rank by playing the game, and calls show with
// each draw until every board has won. It reads all of r first.
func Play(name string, r io.Reader, show func(Step)) (Outcome, error) {
	var cards []*card
	cells := map[string][]Mark{} // the unmarked cells of each number
	game, err := read(name, r, func(_ *draws, b *board) {
		c := &card{rows: make([]int, b.size), columns: make([]int, b.size)}
		var number big.Int
		for i := range b.words {
			key := b.at(i, &number).String()
			cells[key] = append(cells[key], Mark{b.index, i/b.size + 1, i%b.size + 1})
			c.rows[i/b.size]++
			c.columns[i%b.size]++
			c.unmarked.Add(&c.unmarked, &number)
		}
		cards = append(cards, c)
	})
	if err != nil {
		return Outcome{}, err
	}

	var ranking []Win
	for i := 0; i < len(game.draws.words) && len(ranking) < len(cards); i++ {
		step := Step{Turn: i + 1, Draw: game.draws.at(i, new(big.Int)), Marks: []Mark{}, Wins: []Win{}}
		step.play(cards, cells[step.Draw.String()])
		delete(cells, step.Draw.String())
		ranking = append(ranking, step.Wins...)
		show(step)
	}
	return game.outcome(ranking), nil
}

// play marks all the cells before it looks for wins, since a board may have
// the number twice.
func (s *Step) play(cards []*card, cells []Mark) {
	for _, cell := range cells {
		if c := cards[cell.Board-1]; !c.won {
			c.rows[cell.Row-1]--
			c.columns[cell.Column-1]--
			c.unmarked.Sub(&c.unmarked, s.Draw)
			s.Marks = append(s.Marks, cell)
		}
	}
	for _, cell := range s.Marks {
		if c := cards[cell.Board-1]; !c.won && (c.rows[cell.Row-1] == 0 || c.columns[cell.Column-1] == 0) {
			c.won = true
			s.Wins = append(s.Wins, Win{cell.Board, s.Turn, s.Draw, new(big.Int).Mul(&c.unmarked, s.Draw)})
		}
	}
}
