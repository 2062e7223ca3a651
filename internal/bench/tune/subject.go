package tune

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/arena"
)

// subject is the bot being tuned. Its methods take the tuned parameters' values
// by name; any other parameter keeps its start.
type subject interface {
	// apply hands values to the bot that plays a case.
	apply(values map[string]string, c *arena.Case) error
	// file returns the output file's content, ready for JSON.
	file(values map[string]string) (any, error)
	// parse is the reverse of file.
	parse(text []byte) (any, error)
}

// chooseSubject sets the subject, and the parameters in the plan.
func (c *Session) chooseSubject() (err error) {
	starts, err := c.earlierValues()
	if err != nil {
		return err
	}
	if c.Arena.Bot.Command == "" {
		return c.chooseBuiltIn(starts)
	}
	return c.chooseForeign(starts)
}

// earlierValues returns the best values of the study or the tuned values that --from names, if any.
func (c *Session) earlierValues() (map[string]string, error) {
	if c.From == "" {
		return nil, nil
	}
	if tuned, err := arena.LoadTuned(c.From); err == nil && c.Arena.Bot.Command != "" {
		texts := make(map[string]string)
		for name, value := range tuned.Values {
			texts[name] = fmt.Sprint(value)
		}
		return texts, nil
	}
	folder := FolderOf(c.Store)
	study, err := folder.Load(c.From)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("--from: %q is neither a study in %s nor a file", c.From, folder)
	case err != nil:
		return nil, fmt.Errorf("--from: %w", err)
	case (study.Bot.Command == "") != (c.Arena.Bot.Command == ""):
		return nil, fmt.Errorf("--from: study %s tuned another bot", study.Name)
	}
	return study.Best(), nil
}

func (c *Session) warnOfStart(message string) { c.Arena.Warn("--from: " + message) }

func (c *Session) chooseBuiltIn(starts map[string]string) (err error) {
	var all Space
	for _, p := range heuristic.Table() {
		start, _ := c.Arena.Weights.Get(p.Name)
		all = append(all, Param{Name: p.Name, Min: float64(p.Min), Max: float64(p.Max), Start: float64(start)})
	}
	names := c.Params
	if c.RangesFile != "" {
		var listed []string
		if all, listed, err = all.Narrow(c.RangesFile, c.Ranges, starts); err != nil {
			return err
		}
		if len(names) == 0 {
			names = listed
		}
	}
	if all, err = all.StartingAt(starts, c.warnOfStart); err != nil {
		return err
	}
	start, err := builtIn{}.weights(all.Texts(all.Start()))
	if err != nil {
		return err
	}
	for _, p := range all {
		c.Plan.Bot.Weights[p.Name], _ = start.Get(p.Name)
	}
	c.subject = builtIn{*start}
	c.Plan.Space, _, err = all.Select(names)
	return err
}

func (c *Session) chooseForeign(starts map[string]string) error {
	all, err := ParseRanges(c.RangesFile, c.Ranges)
	if err != nil {
		return err
	}
	c.Arena.WarnOfPlaceholders(all.Names()...)
	for _, name := range all.Names() {
		if !strings.Contains(c.Arena.Bot.Command, "{"+name+"}") {
			return fmt.Errorf("the bot's command has no {%s}, so that parameter does not reach it", name)
		}
	}
	if all, err = all.StartingAt(starts, c.warnOfStart); err != nil {
		return err
	}
	c.subject = foreign{c.Arena.Bot.Command, all}
	c.Plan.Space, c.Plan.Fixed, err = all.Select(c.Params)
	return err
}

// builtIn is our own bot, with its table of weights.
type builtIn struct{ start heuristic.Weights }

func (b builtIn) weights(values map[string]string) (*heuristic.Weights, error) {
	weights := b.start
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if _, known := weights.Get(name); !known {
			continue // A stored study may have a weight that has since been retired.
		}
		value, err := strconv.Atoi(values[name])
		if err == nil {
			err = weights.Set(name, value)
		}
		if err != nil {
			return nil, err
		}
	}
	return &weights, nil
}

func (b builtIn) apply(values map[string]string, c *arena.Case) (err error) {
	c.Weights, err = b.weights(values)
	return err
}

func (b builtIn) file(values map[string]string) (any, error) { return b.weights(values) }

func (builtIn) parse(text []byte) (any, error) {
	return heuristic.ReadWeights("", bytes.NewReader(text))
}

// foreign is any other bot, which takes its values on its command line.
type foreign struct {
	command string
	all     Space
}

func (f foreign) withStarts(values map[string]string) map[string]string {
	texts := f.all.Texts(f.all.Start())
	maps.Copy(texts, values)
	return texts
}

func (f foreign) apply(values map[string]string, c *arena.Case) error {
	c.Values = f.withStarts(values)
	return nil
}

func (f foreign) parse(text []byte) (any, error) {
	tuned, err := arena.ReadTuned(bytes.NewReader(text))
	tuned.Template = f.command // which only repeats what the rest says, and may be left out
	return tuned, err
}

func (f foreign) file(values map[string]string) (any, error) {
	file := arena.Tuned{Version: arena.TunedVersion, Values: make(map[string]any), Command: f.command, Template: f.command}
	texts := f.withStarts(values)
	for _, p := range f.all {
		text := texts[p.Name]
		if file.Values[p.Name] = text; p.Choices == nil {
			file.Values[p.Name] = json.Number(text)
		}
		file.Command = strings.ReplaceAll(file.Command, "{"+p.Name+"}", text)
	}
	return file, nil
}
