package bridges

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// maxXML is the length in bytes of the longest XML file.
const maxXML = 4 << 20

// xmlStart matches the start of an XML file of Pencilbox.
var xmlStart = regexp.MustCompile(`^\s*<(?:\?xml|puzzle)\s`)

// An xmlGame is an XML file of Pencilbox being read. pzpr writes these too.
type xmlGame struct {
	source
	reading
	inAnswer bool
}

// parseXML reads the islands of a Pencilbox file, which are elements such as
// <number r="1" c="3" n="2"/> after a <size>. Rows and columns count from 1.
func parseXML(name, text string) (reading, error) {
	if len(text) > maxXML {
		return reading{}, fmt.Errorf("%s: longer than the limit of %d bytes for XML", name, maxXML)
	}
	g := xmlGame{source: source{name: name}}
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.Token()
		var at line
		at.number, _ = decoder.InputPos()
		switch element, isStart := token.(xml.StartElement); {
		case errors.Is(err, io.EOF) && (g.puzzle == nil || g.puzzle.countIslands() == 0):
			return reading{}, g.errorf(at, "the grid has no islands")
		case errors.Is(err, io.EOF):
			return g.reading, nil
		case err != nil:
			return reading{}, g.errorf(at, "%.200s", err)
		case isStart:
			if err := g.read(at, element); err != nil {
				return reading{}, err
			}
		}
	}
}

func (g *xmlGame) read(at line, element xml.StartElement) (err error) {
	value := func(name string) string {
		if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
			return strings.TrimSpace(element.Attr[i].Value)
		}
		return ""
	}
	switch tag := element.Name.Local; {
	case tag == "puzzle" && !slices.Contains(pzprNames, strings.ToLower(value("type"))):
		err = g.otherGame(at, value("type"))
	case tag == "size":
		rows, cols := parseSide(value("row")), parseSide(value("col"))
		if g.puzzle != nil || min(rows, cols) < 1 {
			return g.errorf(at, `expected one size, such as <size row="5" col="7"/>`)
		}
		g.puzzle, err = g.newPuzzle(at, rows, cols)
	case tag == "number":
		row, col := parseSide(value("r")), parseSide(value("c"))
		if g.puzzle == nil || min(row, col) < 1 || row > g.puzzle.rows || col > g.puzzle.cols || value("n") == "" {
			return g.errorf(at, `expected an island within the <size> before it, such as <number r="1" c="3" n="2"/>`)
		}
		g.puzzle.cells[(row-1)*g.puzzle.cols+col-1], err = g.savedCell(at, value("n"), pencilboxUnnumbered)
	case tag == "answer":
		g.inAnswer = true
	case g.inAnswer && strings.HasPrefix(tag, "n") && g.warnings == nil: // a cell with no bridge is <z/>
		g.warnings = []string{g.sprintf(at, movesLeftOut)}
	}
	return err
}
