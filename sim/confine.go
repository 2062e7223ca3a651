package sim

// Confine holds still, until the matching Undo, every loose rock and growing beard
// at a position that near rejects. One of them acts again only once a cell beside it
// is emptied. Steps then cost nothing for what happens far from the robot, but they
// may differ from the real game's, so check a route that was found this way by playing it.
func (g *Game) Confine(near func(Pos) bool) {
	g.frames = append(g.frames, frame{g.state, int32(len(g.sprouts))})
	g.logFrom = int32(len(g.log))
	g.loose, g.looseFrom = appendNear(g.loose, g.looseFrom, near)
	g.sprouts, g.sproutsFrom = appendNear(g.sprouts, g.sproutsFrom, near)
}

// appendNear starts a new part of a list with the near entries of its current part, which begins at from.
func appendNear(list []Pos, from int32, near func(Pos) bool) (longer []Pos, newFrom int32) {
	newFrom = int32(len(list))
	for _, p := range list[from:] {
		if near(p) {
			list = append(list, p)
		}
	}
	return list, newFrom
}
