package replay

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/internal/bench/replay/tiles"
	"github.com/lambdalifter/lifter/internal/bench/webstyle"
	"github.com/lambdalifter/lifter/sim"
)

// atlasSize is the side of a tile in the page, in pixels.
const atlasSize = 128

//go:embed web
var web embed.FS

var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(web, "web/page.html"))
})

// Site places a page among others.
type Site struct {
	// Assets, unless empty, is the relative address of a folder that holds the
	// files of Assets, ending in a slash. The page then loads them from there.
	Assets string
	Links  []Link
}

// Link is an entry in a page's navigation. That of the page itself has no URL.
type Link struct{ Text, URL string }

type pane struct {
	Label, Ending, Outcome, Score, Badge, Tone, Caveat string
	Notes                                              []Note
}

// WritePage writes the show as a web page that opens at a step. With the zero
// Site the page is self-contained.
func (s Show) WritePage(w io.Writer, step int, site Site) error {
	var panes []pane
	for _, t := range s.Tapes {
		tone := map[sim.Outcome]string{sim.Win: "good", sim.Crushed: "bad", sim.Drowned: "bad"}[t.end.outcome]
		badge := t.verb()
		if t.isCut() {
			badge = "Shown up to step " + comma(t.Steps())
		}
		panes = append(panes, pane{t.Label, t.Ending(), t.verb(), comma(t.Score()), badge, tone, t.Caveat, t.Notes})
	}
	return pageTemplate().Execute(w, struct {
		Site
		Title, Facts string
		Panes        []pane
		Difference   int
		IsCut        bool
		Data         pageData
		CSS          template.CSS
		JS           template.JS
	}{site, s.Title, facts(s.mine()), panes, s.Difference(), slices.ContainsFunc(s.Tapes, (*Tape).isCut), s.data(min(step, s.Steps())), template.CSS(style()), template.JS(script())})
}

// IsPage tells from the start of a file whether WritePage wrote it.
func IsPage(head []byte) bool { return bytes.Contains(head, []byte(" · Lifter replay</title>")) }

func facts(m *sim.Map) string {
	facts := fmt.Sprintf("%d × %d · %s λ", m.Width(), m.Height(), comma(m.Lambdas()))
	if m.Settings().Flooding > 0 {
		facts += " · the water rises " + every(m.Settings().Flooding)
	}
	if m.Growing() {
		facts += " · beards grow " + every(m.Settings().Growth)
	}
	return facts
}

func every(steps int) string {
	if steps == 1 {
		return "every step"
	}
	return "every " + comma(steps) + " steps"
}

// Assets returns the files that the pages of a Site share, by name.
func Assets() map[string]string {
	return map[string]string{"replay.css": assetMark + style(), "replay.js": assetMark + script()}
}

// assetMark is a comment in both languages.
const assetMark = "/* Lifter replay */\n"

// IsAsset tells from the start of a file whether it is one of Assets.
func IsAsset(head []byte) bool { return bytes.HasPrefix(head, []byte(assetMark)) }

var style = sync.OnceValue(func() string { return webstyle.CSS + webFile("page.css") })

// scripts are joined into one, each after those that it needs. They are not
// modules, which a browser refuses to load from a folder.
var scripts = []string{"common", "tape", "art", "view", "mine", "pane", "spotlight", "timeline", "legend", "address", "gestures", "controls", "player", "start"}

var script = sync.OnceValue(func() string {
	parts := []string{`"use strict";`, "const ART = " + art() + ";"}
	for _, name := range scripts {
		parts = append(parts, webFile(name+".js"))
	}
	return strings.Join(parts, "\n")
})

// art returns, as JSON, what the script draws with.
func art() string {
	var atlas bytes.Buffer
	if err := png.Encode(&atlas, tiles.NewAtlas(atlasSize).Image); err != nil {
		panic(err) // The image is valid, and memory takes every write.
	}
	var colours [][4]uint8
	for _, symbol := range []byte(tiles.Symbols) {
		c := tiles.Colour(symbol)
		colours = append(colours, [4]uint8{c.R, c.G, c.B, c.A})
	}
	hex := func(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	text, err := json.Marshal(map[string]any{
		"symbols": tiles.Symbols, "colours": colours, "trail": hex(tiles.Trail), "water": hex(tiles.Water), "lost": hex(tiles.Lost), "speeds": speeds,
		"atlas": "data:image/png;base64," + base64.StdEncoding.EncodeToString(atlas.Bytes()),
	})
	if err != nil {
		panic(err) // Strings and integers always encode.
	}
	return string(text)
}

func webFile(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return string(text)
}
