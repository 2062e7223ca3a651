package sim

// Simplified returns a map on which every route has the same outcome and score
// as on m, but which is cheaper to search:
//
//   - Whatever walls part from the robot and from every target becomes wall,
//     and walls at the top and sides are cropped.
//   - Earth that no rock or beard can ever touch becomes empty, so that routes
//     which differ only in what they dug there reach equal states.
//
// It keeps m's step limit and count of lambdas, which its text does not show.
func (m *Map) Simplified() *Map {
	inside := m.enclosure()
	left, right, top := m.width, 1, 1
	for p, in := range inside {
		if in {
			x, y := m.XY(Pos(p))
			left, right, top = min(left, x), max(right, x), y
		}
	}
	s := blankMap(right-left+1, top)
	s.settings, s.limit, s.lambdas, s.leadsTo = m.settings, m.limit, m.lambdas, m.leadsTo
	for y := 1; y <= top; y++ {
		for x := left; x <= right; x++ {
			if p := m.Pos(x, y); inside[p] {
				s.cells[s.Pos(x-left+1, y)] = m.cells[p]
			}
		}
	}
	s.index()
	if !s.growing {
		for p, touched := range s.rockRange() {
			if !touched && s.cells[p] == Earth {
				s.cells[p] = Empty
			}
		}
	}
	return s
}

// enclosure marks the cells that touch the robot or a target through anything
// but wall. Diagonals count, since beards and sliding rocks cross them.
func (m *Map) enclosure() []bool {
	inside := make([]bool, len(m.cells))
	var todo []Pos
	visit := func(p Pos) {
		if !inside[p] && m.cells[p] != Wall {
			inside[p] = true
			todo = append(todo, p)
		}
	}
	visit(m.robot)
	for _, p := range m.targets {
		visit(p)
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, d := range m.around() {
			visit(todo[0] + d)
		}
	}
	return inside
}

// rockRange marks every cell that a rock might enter or slide past, were
// everything but walls and the lift cleared away at the right moment.
func (m *Map) rockRange() []bool {
	touched, entered := make([]bool, len(m.cells)), make([]bool, len(m.cells))
	var todo []Pos
	free := func(p Pos) bool { return m.cells[p] != Wall && p != m.lift }
	enter := func(p Pos) {
		if !entered[p] {
			touched[p], entered[p] = true, true
			todo = append(todo, p)
		}
	}
	for p, c := range m.cells {
		if c.IsRock() {
			enter(Pos(p))
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		p := todo[0]
		if free(p-1) && free(p+1) {
			enter(p - 1)
			enter(p + 1)
		}
		if below := p - m.stride; free(below) {
			enter(below)
			for _, side := range [2]Pos{-1, 1} {
				if free(p+side) && free(below+side) {
					touched[p+side] = true
					enter(below + side)
				}
			}
		}
	}
	return touched
}
