// Package bingo finds the winners of a game of bingo, as set in Advent of Code
// 2021, day 4: a line of comma-separated draws, then square boards separated by
// blank lines. A board wins on a full row or column, and scores the sum of its
// unmarked numbers times the winning draw.
//
// There is no need to play the game. A line is complete on the latest turn of
// its numbers, and a board wins on the earliest turn of its lines, so boards
// can be judged one at a time as they are read. Play does go draw by draw, to
// show the game and as a check on the direct method.
//
// Numbers may have up to 10,000 digits and lines up to 16 MiB. There is no
// limit on the number of boards.
package bingo

import (
	"cmp"
	"io"
	"math/big"
	"slices"
)

// A Win says when a board wins and what it scores. Boards and turns are
// counted from 1, and a repeated draw takes up a turn.
type Win struct {
	Board int      `json:"board"`
	Turn  int      `json:"turn"`
	Draw  *big.Int `json:"draw"`
	Score *big.Int `json:"score"`
}

// An Outcome is the result of a game. Boards that win on the same turn are
// ordered by their numbers.
type Outcome struct {
	// Boards counts all boards, whether they win or not.
	Boards int
	// First and Last are nil if no board wins.
	First, Last *Win
	// Ranking has every win in order. Solve leaves it nil.
	Ranking []Win
	// Warnings describe input that is legal but probably a mistake.
	Warnings []string
}

// Solve finds the first and the last winner of the game in r, in memory that
// does not grow with the number of boards. Errors give name and the line.
func Solve(name string, r io.Reader) (Outcome, error) {
	var first, last board
	firstTurn, lastTurn := never, turn(0)
	game, err := read(name, r, func(d *draws, b *board) {
		t := d.winningTurn(b)
		if t < firstTurn {
			firstTurn = t
			first.copyFrom(b)
		}
		if t != never && t >= lastTurn {
			lastTurn = t
			last.copyFrom(b)
		}
	})
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Boards: game.boards, Warnings: game.warnings}
	if firstTurn != never {
		outcome.First, outcome.Last = new(game.draws.win(&first, firstTurn)), new(game.draws.win(&last, lastTurn))
	}
	return outcome, nil
}

// Rank is like Solve, but also ranks every board that wins.
func Rank(name string, r io.Reader) (Outcome, error) {
	var wins []Win
	game, err := read(name, r, func(d *draws, b *board) {
		if t := d.winningTurn(b); t != never {
			wins = append(wins, d.win(b, t))
		}
	})
	if err != nil {
		return Outcome{}, err
	}
	slices.SortFunc(wins, func(a, b Win) int { return cmp.Or(a.Turn-b.Turn, a.Board-b.Board) })
	return game.outcome(wins), nil
}

func (g *game) outcome(ranking []Win) Outcome {
	outcome := Outcome{Boards: g.boards, Ranking: ranking, Warnings: g.warnings}
	if len(ranking) > 0 {
		outcome.First, outcome.Last = &ranking[0], &ranking[len(ranking)-1]
	}
	return outcome
}
