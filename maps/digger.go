package maps

import (
	"slices"

	"github.com/lambdalifter/lifter/sim"
)

const (
	blockSide      = 25   // cells, roughly
	wantedPercent  = 50   // of the sites; with fewer dug, part of the mine would be bare
	detours        = 8    // on the way to one site
	roomCells      = 100  // a robot that reaches fewer cells than this is shut in
	roomInBlock    = 6    // in a small block, one cell in so many is room enough
	fillCells      = 2500 // the digger looks no further
	failuresInARow = 8    // so many sites tried in vain end the work on a block
	triesPerSite   = 3
	longestRetreat = 24 // legs
)

// digger walks to the nearest site again and again. Each such walk is a leg.
// Left to roam, it would wall itself in with fallen rocks, so it takes on the
// sites one block of the mine at a time, from the top down, and keeps only the
// legs after which it can still reach a later block.
//
// Every choice that it makes shapes the winnable maps, which must never change,
// so it shares no code with the bot's searches.
type digger struct {
	game  *sim.Game
	tries []int8 // by position: how often a site may still be tried
	route sim.Route
	legs  []int // the length of the route before each leg

	blockOf          []int32 // by position: the turn of its block
	block, lastBlock int32

	// Scratch of the breadth-first fill.
	queue []sim.Pos
	came  []uint8 // by position: 1 + the index of the move that entered it, or 0
}

var walks = [...]sim.Move{sim.Left, sim.Right, sim.Up, sim.Down}

// dig returns a route that ends by digging a site, and whether it digs enough of them.
func dig(m *sim.Map, sites []bool) (sim.Route, bool) {
	d := digger{game: sim.NewGame(m), tries: make([]int8, m.Size()), came: make([]uint8, m.Size()), blockOf: blocks(m)}
	d.lastBlock = slices.Max(d.blockOf)
	sitesIn := make([]int, d.lastBlock+1)
	for p, site := range sites {
		if site {
			d.tries[p] = triesPerSite
			sitesIn[d.blockOf[p]]++
		}
	}
	total := 0
	for ; d.block <= d.lastBlock; d.block++ {
		d.digBlock(sitesIn[d.block] * wantedPercent / 100)
		total += sitesIn[d.block]
		if len(d.legs) < max(total*wantedPercent/100, 2) {
			return nil, false
		}
	}
	return d.route, true
}

// blocks numbers the blocks of a mine along its rows, to the right and to the
// left in turn, and returns the number of each position's block.
func blocks(m *sim.Map) []int32 {
	across, down := max(m.Width()/blockSide, 1), max(m.Height()/blockSide, 1)
	blockOf := make([]int32, m.Size())
	for y := 1; y <= m.Height(); y++ {
		for x := 1; x <= m.Width(); x++ {
			column, row := (x-1)*across/m.Width(), (m.Height()-y)*down/m.Height()
			if row%2 == 1 {
				column = across - 1 - column
			}
			blockOf[m.Pos(x, y)] = int32(row*across + column)
		}
	}
	return blockOf
}

// digBlock digs what it can. While that is less than wanted, it retreats a
// little further each time and tries again.
func (d *digger) digBlock(wanted int) {
	wanted += len(d.legs)
	for retreat := 1; ; retreat++ {
		for d.digNearestSite() {
		}
		if len(d.legs) >= wanted || retreat > min(len(d.legs), longestRetreat) {
			return
		}
		d.takeBack(retreat)
	}
}

// takeBack undoes the last legs, and gives up the site of the earliest, so that
// the digger goes another way.
func (d *digger) takeBack(legs int) {
	for range legs - 1 {
		d.undoLeg()
	}
	d.tries[d.game.Robot()] = 0
	d.undoLeg()
}

func (d *digger) undoLeg() {
	last := len(d.legs) - 1
	for ; len(d.route) > d.legs[last]; d.route = d.route[:len(d.route)-1] {
		d.game.Undo()
	}
	d.legs = d.legs[:last]
}

// digNearestSite plays one leg, and reports whether there was one.
func (d *digger) digNearestSite() bool {
	var failed []sim.Pos
	for len(failed) < failuresInARow {
		site := d.fill(nil, func(p sim.Pos) bool {
			return d.tries[p] > 0 && d.blockOf[p] <= d.block && d.game.At(p) == sim.Earth && !slices.Contains(failed, p)
		})
		if site == sim.NoPos {
			break
		}
		d.legs = append(d.legs, len(d.route))
		if d.walkTo(site) && d.hasRoom() {
			for _, p := range failed {
				d.tries[p]--
			}
			return true
		}
		d.undoLeg()
		failed = append(failed, site)
	}
	return false
}

// walkTo follows the last fill's path to site. When a rock gets in the way, it
// looks for a path around that cell.
func (d *digger) walkTo(site sim.Pos) bool {
	var avoid []sim.Pos
	for range detours {
		for _, way := range d.pathTo(site) {
			if !d.game.Useful(walks[way]) || !d.step(walks[way]) {
				avoid = append(avoid, d.game.Robot()+d.offsets()[way])
				break
			}
		}
		if d.game.Robot() == site {
			return true
		}
		if slices.Contains(avoid, site) || d.fill(avoid, func(p sim.Pos) bool { return p == site }) == sim.NoPos {
			break
		}
	}
	return false
}

// step plays a move unless it ends the game.
func (d *digger) step(move sim.Move) bool {
	if d.game.Step(move); d.game.Outcome() != sim.Playing {
		d.game.Undo()
		return false
	}
	d.route = append(d.route, move)
	return true
}

// hasRoom reports whether the robot reaches enough cells of later blocks, or in
// the last block enough cells of any.
func (d *digger) hasRoom() bool {
	missing := min(roomCells, len(d.came)/int(d.lastBlock+1)/roomInBlock)
	return sim.NoPos != d.fill(nil, func(p sim.Pos) bool {
		if d.blockOf[p] > d.block || d.block == d.lastBlock {
			missing--
		}
		return missing < 0
	})
}

func (d *digger) offsets() [len(walks)]sim.Pos {
	up := d.game.Map().Stride()
	return [...]sim.Pos{-1, 1, up, -up}
}

// fill returns the nearest cell at which done holds, or NoPos. It takes the
// mine as it stands, and allows for one push of each rock.
func (d *digger) fill(avoid []sim.Pos, done func(sim.Pos) bool) sim.Pos {
	for _, p := range d.queue {
		d.came[p] = 0
	}
	cells, offsets := d.game.Cells(), d.offsets()
	d.queue = append(d.queue[:0], d.game.Robot())
	for i := 0; i < min(len(d.queue), fillCells); i++ {
		from := d.queue[i]
		if done(from) {
			return from
		}
		for way, offset := range offsets {
			to := from + offset
			if d.came[to] != 0 {
				continue
			}
			pushes := (offset == 1 || offset == -1) && cells[to] == sim.Rock && cells[to+offset] == sim.Empty
			crushes := walks[way] == sim.Down && cells[from-offset] == sim.Rock
			pushedAhead := cells[from] == sim.Rock && int(d.came[from]) == way+1
			if (cells[to].IsOpen() || pushes) && !crushes && !pushedAhead && !slices.Contains(avoid, to) {
				d.came[to] = uint8(way + 1)
				d.queue = append(d.queue, to)
			}
		}
	}
	return sim.NoPos
}

// pathTo returns the indexes in walks of the moves by which the last fill reached p.
func (d *digger) pathTo(p sim.Pos) []uint8 {
	var path []uint8
	for offsets := d.offsets(); p != d.game.Robot(); p -= offsets[d.came[p]-1] {
		path = append(path, d.came[p]-1)
	}
	slices.Reverse(path)
	return path
}
