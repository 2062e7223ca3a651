package bridges

import "fmt"

// Check returns nil if the drawn bridges are a solution, and otherwise an error
// that starts with the first rule that they break.
//
// It walks the cells of the grid and shares no logic with the solver, so that
// each can be tested against the other.
func Check(p *Puzzle) error {
	covered := make(map[cell]Bridge, len(p.drawn))
	for _, b := range p.drawn {
		if err := checkShape(p, b); err != nil {
			return err
		}
		if err := checkPath(p, b, covered); err != nil {
			return err
		}
	}
	if err := checkNumbers(p); err != nil {
		return err
	}
	return checkConnected(p)
}

type cell struct{ row, col int }

func (b Bridge) ends() (from, to cell) { return cell{b.Row1, b.Col1}, cell{b.Row2, b.Col2} }

func (b Bridge) span() string { return fmt.Sprintf("(%d,%d)-(%d,%d)", b.Row1, b.Col1, b.Row2, b.Col2) }

func checkShape(p *Puzzle, b Bridge) error {
	from, to := b.ends()
	for _, end := range []cell{from, to} {
		if p.number(end.row, end.col) == 0 {
			return fmt.Errorf("a bridge must join two islands: %s has no island at (%d,%d)", b.span(), end.row, end.col)
		}
	}
	switch {
	case from == to:
		return fmt.Errorf("a bridge must join two islands: %s joins one to itself", b.span())
	case from.row != to.row && from.col != to.col:
		return fmt.Errorf("a bridge must be horizontal or vertical: %s is neither", b.span())
	case b.Count < 1 || b.Count > 2:
		return fmt.Errorf("at most two bridges may join a pair: %s has a count of %d", b.span(), b.Count)
	}
	return nil
}

// checkPath follows a straight bridge whose ends are in reading order, and adds its cells to covered.
func checkPath(p *Puzzle, b Bridge, covered map[cell]Bridge) error {
	at, to := b.ends()
	for {
		if at.row < to.row {
			at.row++
		} else {
			at.col++
		}
		if at == to {
			return nil
		}
		if number := p.number(at.row, at.col); number != 0 {
			return fmt.Errorf("a bridge may not cross an island: %s passes over %v", b.span(), Island{at.row, at.col, number})
		}
		other, taken := covered[at]
		if taken && (other.Row1 == other.Row2) != (b.Row1 == b.Row2) {
			return fmt.Errorf("bridges may not cross: %s and %s meet at (%d,%d)", other.span(), b.span(), at.row, at.col)
		}
		covered[at] = b
	}
}

func checkNumbers(p *Puzzle) error {
	has := make(map[cell]int, len(p.drawn))
	for _, b := range p.drawn {
		from, to := b.ends()
		has[from] += b.Count
		has[to] += b.Count
	}
	for _, island := range p.Islands() {
		if n := has[cell{island.Row, island.Col}]; n != island.Number {
			return fmt.Errorf("each island must have exactly its number of bridges: %v has %d", island, n)
		}
	}
	return nil
}

func checkConnected(p *Puzzle) error {
	joined := make(map[cell][]cell, len(p.drawn))
	for _, b := range p.drawn {
		from, to := b.ends()
		joined[from], joined[to] = append(joined[from], to), append(joined[to], from)
	}
	islands := p.Islands()
	queue := []cell{{islands[0].Row, islands[0].Col}}
	reached := make(map[cell]bool, len(islands))
	reached[queue[0]] = true
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range joined[queue[0]] {
			if !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	for _, island := range islands {
		if !reached[cell{island.Row, island.Col}] {
			return fmt.Errorf("all islands must be connected: no bridges lead from %v to %v", islands[0], island)
		}
	}
	return nil
}
