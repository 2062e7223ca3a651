package bench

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

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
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
func (c *tuning) chooseSubject(cmd *cobra.Command) (err error) {
	var ranges string
	if c.ranges != "" {
		if ranges, err = cli.ReadText(c.ranges, cmd.InOrStdin(), tune.MaxRangesSize); err != nil {
			return err
		}
	}
	starts, err := c.earlierValues()
	if err != nil {
		return err
	}
	if c.flags.Bot == "" {
		return c.chooseBuiltIn(ranges, starts)
	}
	return c.chooseForeign(ranges, starts)
}

// earlierValues returns the best values of the study that --from names, if any.
func (c *tuning) earlierValues() (map[string]string, error) {
	if c.from == "" {
		return nil, nil
	}
	folder := tune.FolderOf(c.store)
	study, err := folder.Load(c.from)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("--from: %q is neither a study in %s nor a file", c.from, folder)
	case err != nil:
		return nil, fmt.Errorf("--from: %w", err)
	case (study.Bot.Command == "") != (c.flags.Bot == ""):
		return nil, fmt.Errorf("--from: study %s tuned another bot", study.Name)
	}
	return study.Best(), nil
}

func (c *tuning) warnOfStart(message string) { c.arena.Warn("--from: " + message) }

func (c *tuning) chooseBuiltIn(ranges string, starts map[string]string) (err error) {
	var all tune.Space
	for _, p := range heuristic.Table() {
		start, _ := c.arena.Weights.Get(p.Name)
		all = append(all, tune.Param{Name: p.Name, Min: float64(p.Min), Max: float64(p.Max), Start: float64(start)})
	}
	names := c.params
	if c.ranges != "" {
		var listed []string
		if all, listed, err = all.Narrow(cli.InputName(c.ranges), ranges, starts); err != nil {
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
		c.plan.Bot.Weights[p.Name], _ = start.Get(p.Name)
	}
	c.subject = builtIn{*start}
	c.plan.Space, _, err = all.Select(names)
	return err
}

func (c *tuning) chooseForeign(ranges string, starts map[string]string) error {
	all, err := tune.ParseRanges(cli.InputName(c.ranges), ranges)
	if err != nil {
		return err
	}
	c.arena.WarnOfPlaceholders(all.Names()...)
	for _, name := range all.Names() {
		if !strings.Contains(c.flags.Bot, "{"+name+"}") {
			return fmt.Errorf("the bot's command has no {%s}, so that parameter does not reach it", name)
		}
	}
	if all, err = all.StartingAt(starts, c.warnOfStart); err != nil {
		return err
	}
	c.subject = foreign{c.flags.Bot, all}
	c.plan.Space, c.plan.Fixed, err = all.Select(c.params)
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
	all     tune.Space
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

func (foreign) parse(text []byte) (any, error) { return arena.ReadTuned(bytes.NewReader(text)) }

func (f foreign) file(values map[string]string) (any, error) {
	file := arena.Tuned{Version: arena.TunedVersion, Values: make(map[string]any), Command: f.command}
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
