package maps

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// MakeUp says what a mine of the family Scatter holds.
type MakeUp struct {
	// The shares of the cells, in thousandths. The rest is earth.
	Empty, Wall, Rock, HigherOrderRock, Lambda, Beard, Razor int

	Trampolines int // each with a target of its own, as far as there is room
	Settings    sim.Settings
}

const (
	mostTrampolines = 9
	mostSetting     = 1_000_000_000 // that sim reads
)

// part is one number of a MakeUp.
type part struct {
	name   string
	value  *int
	symbol byte // of a share; otherwise 0
}

func (m *MakeUp) parts() []part {
	s := &m.Settings
	return []part{
		{"empty", &m.Empty, ' '}, {"wall", &m.Wall, '#'}, {"rock", &m.Rock, '*'}, {"horock", &m.HigherOrderRock, '@'},
		{"lambda", &m.Lambda, '\\'}, {"beard", &m.Beard, 'W'}, {"razor", &m.Razor, '!'}, {"trampolines", &m.Trampolines, 0},
		{"water", &s.Water, 0}, {"flooding", &s.Flooding, 0}, {"waterproof", &s.Waterproof, 0}, {"growth", &s.Growth, 0}, {"razors", &s.Razors, 0},
	}
}

// ParseMakeUp reads a list such as "rock=20%,lambda=2.5%,flooding=8". Shares that it
// leaves out are 0, and settings keep the rules' defaults.
func ParseMakeUp(text string) (*MakeUp, error) {
	m := &MakeUp{Settings: sim.DefaultSettings()}
	parts := m.parts()
	for item := range strings.SplitSeq(text, ",") {
		name, value, _ := strings.Cut(item, "=")
		i := slices.IndexFunc(parts, func(p part) bool { return strings.EqualFold(p.name, strings.TrimSpace(name)) })
		if i < 0 {
			var names []string
			for _, p := range parts {
				names = append(names, p.name)
			}
			return nil, fmt.Errorf("%q names no part of a make-up; the parts are %s", item, strings.Join(names, ", "))
		}
		if err := parts[i].set(strings.TrimSpace(value)); err != nil {
			return nil, fmt.Errorf("%q: %w", item, err)
		}
	}
	return m, m.check()
}

func (p part) set(text string) (err error) {
	if p.symbol == 0 {
		if *p.value, err = strconv.Atoi(text); err != nil {
			return errors.New("give a whole number")
		}
		return nil
	}
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || percent != 0 && !(percent >= 0.1 && percent <= 100) {
		return errors.New("give a share of the cells: 0, or from 0.1% to 100%")
	}
	*p.value = int(math.Round(percent * 10))
	return nil
}

func (m *MakeUp) check() error {
	shares := 0
	for _, p := range m.parts() {
		if *p.value < 0 || *p.value > mostSetting {
			return fmt.Errorf("%s must be from 0 to %d", p.name, mostSetting)
		}
		if p.symbol != 0 {
			if shares += *p.value; shares > 1000 {
				return errors.New("the shares of the cells add up to more than 100%")
			}
		}
	}
	if m.Trampolines > mostTrampolines {
		return fmt.Errorf("a mine has at most %d trampolines", mostTrampolines)
	}
	return nil
}

func (m *MakeUp) draw(c *canvas) (sim.Route, error) {
	err := m.check()
	if err == nil {
		c.drawMakeUp(*m)
	}
	return nil, err
}

// drawMakeUp puts the robot, the lift, a lambda and the trampolines anywhere, and scatters the rest.
func (c *canvas) drawMakeUp(m MakeUp) {
	const fixed = "RL\\"
	for _, symbol := range []byte(fixed) {
		c.placeOnEarth(symbol)
	}
	for i := range byte(min(m.Trampolines, ((c.width-2)*(c.height-2)-len(fixed))/4)) {
		c.placeOnEarth('A' + i)
		c.placeOnEarth('1' + i)
		c.set("Trampoline %c targets %c", 'A'+i, '1'+i)
	}
	var ground mix
	for _, p := range m.parts() {
		if p.symbol != 0 {
			ground = append(ground, mix{{p.symbol, *p.value}}...)
		}
	}
	c.scatter(ground)
	c.settings = append(c.settings, m.Settings.Lines()...)
}

// randomMakeUp gives each extension of the rules to about half of all mines. The
// shares are spread widely, and are more often low than high.
func (c *canvas) randomMakeUp() MakeUp {
	skewed := func(most int) int { return c.below(1 + c.below(1+most)) }
	m := MakeUp{Empty: c.below(450), Wall: skewed(250), Rock: c.below(250), Settings: sim.DefaultSettings()}
	if c.below(2) == 0 {
		m.HigherOrderRock = 1 + skewed(100)
	}
	if c.below(2) == 0 {
		m.Beard, m.Razor = 1+skewed(50), skewed(50)
		m.Settings.Growth, m.Settings.Razors = 1+c.below(1+c.below(80)), skewed(20)
	}
	if c.below(2) == 0 {
		m.Trampolines = c.between(1, mostTrampolines)
	}
	if c.below(2) == 0 {
		m.Settings.Water, m.Settings.Flooding, m.Settings.Waterproof = skewed(c.height), skewed(2*c.width), skewed(2*c.height)
	}
	// Shares that add up to too much give way.
	m.Lambda = 5 + skewed(400)
	for m.Empty+m.Wall+m.Rock+m.HigherOrderRock+m.Lambda+m.Beard+m.Razor > 1000 {
		m.Empty, m.Lambda = m.Empty/2, m.Lambda/2
	}
	return m
}

// drawTight draws walls in clumps, and so many rocks between them that there is barely a way through.
// The robot starts in a clearing, from which it may or may not get far.
func (c *canvas) drawTight() {
	const clearing = 3
	c.paintClumps('#', c.between(65, 95), 14)
	x, y := c.anywhere()
	for row := max(y-clearing, 1); row <= min(y+clearing, c.height-2); row++ {
		for column := max(x-clearing, 1); column <= min(x+clearing, c.width-2); column++ {
			c.put(column, row, '.')
		}
	}
	c.put(x, y, 'R')
	c.placeOnEarth('L')
	c.placeOnEarth('\\')
	c.scatter(mix{{' ', c.between(80, 130)}, {'*', c.between(140, 180)}, {'\\', 85}, {'@', 25}, {'!', 16}, {'W', c.between(8, 18)}})
	c.set("Growth %d", c.between(15, 40))
	c.set("Razors %d", c.below(6))
}
