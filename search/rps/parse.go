package rps

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxMoves  = 128
	minPayoff = 0.001
	maxPayoff = 1000
)

// ParseRules reads a table of up to 128 moves, with lines such as these:
//
//	moves: rock, paper, scissors, well  # optional; fixes the order and catches typos
//	well beats rock and scissors
//	paper beats rock 2, well            # a payoff from 0.001 to 1000; by default 1
//	rock ties paper
//
// Letter case has no meaning. A pair that no line mentions is a draw and gets a
// warning. Contradictions are refused. Messages give name and the line.
func ParseRules(name, text string) (rules *Rules, warnings []string, err error) {
	t := &table{stated: map[[2]Move]statement{}}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := range strings.Lines(text) {
		t.line++
		if err := t.parseLine(line); err != nil {
			return nil, nil, fmt.Errorf("%s:%d: %w", name, t.line, err)
		}
	}
	if len(t.stated) == 0 {
		return nil, nil, fmt.Errorf("%s:1: no rules; expected lines such as 'rock beats scissors'", name)
	}
	if silent := t.fill(); len(silent) > 0 {
		warning := fmt.Sprintf("%s: no rule for %s, so it is a draw", name, silent[0])
		if len(silent) > 1 {
			warning += fmt.Sprintf(" (pairs without a rule: %d)", len(silent))
		}
		warnings = append(warnings, warning)
	}
	return &t.Rules, warnings, nil
}

// A table is rules in the making.
type table struct {
	Rules
	line     int
	declared bool // a "moves:" line has fixed the names
	stated   map[[2]Move]statement
}

type statement struct {
	payoff float64
	line   int
}

func (t *table) parseLine(line string) error {
	line, _, _ = strings.Cut(line, "#")
	if label, list, found := strings.Cut(line, ":"); found && strings.EqualFold(strings.TrimSpace(label), "moves") {
		return t.declare(fields(list))
	}
	words := fields(line)
	switch {
	case len(words) == 0:
		return nil
	case len(words) < 3 || !isVerb(words[1]):
		return errors.New("expected 'MOVE beats MOVE [PAYOFF], ...' or 'MOVE ties MOVE, ...'")
	}
	subject, err := t.intern(words[0])
	if err != nil {
		return err
	}
	return t.parseObjects(subject, strings.EqualFold(words[1], "beats"), words[2:])
}

func (t *table) parseObjects(subject Move, beats bool, words []string) error {
	for len(words) > 0 {
		object, err := t.intern(words[0])
		if err != nil {
			return err
		}
		words = words[1:]
		payoff := 0.0
		if beats {
			payoff = 1
		}
		if beats && len(words) > 0 && looksNumeric(words[0]) {
			if payoff, err = strconv.ParseFloat(words[0], 64); err != nil || !isDecimal(words[0]) || payoff < minPayoff || payoff > maxPayoff {
				return fmt.Errorf("the payoff %.40q is not a number from %v to %v", words[0], minPayoff, maxPayoff)
			}
			words = words[1:]
		}
		if err := t.state(subject, object, payoff); err != nil {
			return err
		}
	}
	return nil
}

// fields splits a line at white space, commas and the word "and".
func fields(line string) []string {
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	return slices.DeleteFunc(words, func(word string) bool { return strings.EqualFold(word, "and") })
}

func isVerb(word string) bool {
	return strings.EqualFold(word, "beats") || strings.EqualFold(word, "ties")
}

func looksNumeric(word string) bool { return strings.ContainsRune("0123456789+-.", rune(word[0])) }

// isDecimal rules out the hexadecimal numbers that strconv also reads.
func isDecimal(number string) bool { return !strings.ContainsAny(number, "xX") }

func isName(word string) bool {
	return !looksNumeric(word) && !isVerb(word) && utf8.ValidString(word) && !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.So) && !strings.ContainsRune("-_'", r)
	})
}

func (t *table) declare(names []string) error {
	if len(t.names) > 0 {
		return errors.New("'moves:' must come once, before the rules")
	}
	for i, name := range names {
		move, err := t.intern(name)
		if err != nil {
			return err
		}
		if int(move) != i {
			return fmt.Errorf("%s is listed twice", name)
		}
	}
	if t.declared = true; len(names) < 2 {
		return errors.New("'moves:' needs at least two moves")
	}
	return nil
}

// intern returns the move of a name, adding it if it is new.
func (t *table) intern(name string) (Move, error) {
	move, known := t.find(name)
	switch {
	case known:
		return move, nil
	case !isName(name):
		return 0, fmt.Errorf("expected a move, found %.40q; a move is one word, and each rule has its own line", name)
	case t.declared:
		return t.Move(name)
	case len(t.names) == maxMoves:
		return 0, fmt.Errorf("more than the limit of %d moves", maxMoves)
	}
	t.names = append(t.names, name)
	return Move(len(t.names) - 1), nil
}

func (t *table) state(a, b Move, payoff float64) error {
	if a == b {
		if payoff != 0 {
			return fmt.Errorf("%s cannot beat itself", t.names[a])
		}
		return nil
	}
	if old, seen := t.stated[[2]Move{a, b}]; seen && old.payoff != payoff {
		return fmt.Errorf("'%s' contradicts '%s' on line %d", t.describe(a, b, payoff), t.describe(a, b, old.payoff), old.line)
	}
	t.stated[[2]Move{a, b}] = statement{payoff, t.line}
	t.stated[[2]Move{b, a}] = statement{0 - payoff, t.line} // not -payoff, which makes a draw -0
	return nil
}

func (t *table) describe(a, b Move, payoff float64) string {
	if payoff < 0 {
		a, b = b, a
	}
	switch payoff = math.Abs(payoff); payoff {
	case 0:
		return t.names[a] + " ties " + t.names[b]
	case 1:
		return t.names[a] + " beats " + t.names[b]
	}
	return fmt.Sprintf("%s beats %s %v", t.names[a], t.names[b], payoff)
}

// fill makes the payoff matrix, and returns the pairs that no line mentions.
func (t *table) fill() (silent []string) {
	for a := range Move(len(t.names)) {
		row := make([]float64, len(t.names))
		for b := range Move(len(t.names)) {
			s, seen := t.stated[[2]Move{a, b}]
			if row[b] = s.payoff; !seen && a < b {
				silent = append(silent, t.names[a]+" against "+t.names[b])
			}
		}
		t.payoff = append(t.payoff, row)
	}
	return silent
}
