package bench

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
)

// valuesVersion is the version of the file written for another team's bot.
const valuesVersion = 1

// subject is the bot being tuned.
type subject interface {
	// space returns the parameters to search. Any others keep their start.
	space() tune.Space
	// apply hands values to the bot that plays a case.
	apply(values tune.Values, c *arena.Case) error
	// file returns the output file's content, ready for JSON.
	file(values tune.Values) (any, error)
}

func (c *command) newSubject(cmd *cobra.Command) (subject, error) {
	if c.flags.Bot == "" {
		var all tune.Space
		for _, p := range heuristic.Table() {
			start, _ := c.arena.Weights.Get(p.Name)
			all = append(all, tune.Param{Name: p.Name, Min: float64(p.Min), Max: float64(p.Max), Start: float64(start)})
		}
		tuned, err := all.Narrow(c.params)
		return builtIn{c.arena.Weights, tuned}, err
	}
	text, err := cli.ReadText(c.ranges, cmd.InOrStdin(), tune.MaxRangesSize)
	if err != nil {
		return nil, err
	}
	all, err := tune.ParseRanges(cli.InputName(c.ranges), text)
	if err != nil {
		return nil, err
	}
	if err := checkPlaceholders(c.flags.Bot, all); err != nil {
		return nil, err
	}
	c.arena.WarnOfPlaceholders(all.Names()...)
	tuned, err := all.Narrow(c.params)
	// A parameter that is left alone is part of what a resumed study must match.
	c.plan.Fixed = slices.DeleteFunc(slices.Clone(all), func(p tune.Param) bool { return slices.Contains(tuned, p) })
	if len(c.plan.Fixed) == 0 {
		c.plan.Fixed = nil
	}
	return foreign{c.flags.Bot, c.plan.Fixed, tuned}, err
}

func checkPlaceholders(command string, all tune.Space) error {
	for _, name := range all.Names() {
		if !strings.Contains(command, "{"+name+"}") {
			return fmt.Errorf("the bot's command has no {%s}, so that parameter does not reach it", name)
		}
	}
	return nil
}

// builtIn is our own bot, with its table of weights.
type builtIn struct {
	start heuristic.Weights
	tuned tune.Space
}

func (b builtIn) space() tune.Space { return b.tuned }

func (b builtIn) weights(values tune.Values) (*heuristic.Weights, error) {
	weights := b.start
	for i, p := range b.tuned {
		if err := weights.Set(p.Name, int(values[i])); err != nil {
			return nil, err
		}
	}
	return &weights, nil
}

func (b builtIn) apply(values tune.Values, c *arena.Case) (err error) {
	c.Weights, err = b.weights(values)
	return err
}

func (b builtIn) file(values tune.Values) (any, error) { return b.weights(values) }

// foreign is any other bot, which takes its values on its command line.
type foreign struct {
	command      string
	fixed, tuned tune.Space
}

func (f foreign) space() tune.Space { return f.tuned }

func (f foreign) texts(values tune.Values) map[string]string {
	texts := make(map[string]string)
	for _, p := range f.fixed {
		texts[p.Name] = tune.Format(p.Start)
	}
	for i, p := range f.tuned {
		texts[p.Name] = tune.Format(values[i])
	}
	return texts
}

func (f foreign) apply(values tune.Values, c *arena.Case) error {
	c.Values = f.texts(values)
	return nil
}

func (f foreign) file(values tune.Values) (any, error) {
	file := struct {
		Version int                    `json:"version"`
		Values  map[string]json.Number `json:"values"`
		Command string                 `json:"command"`
	}{valuesVersion, make(map[string]json.Number), f.command}
	for name, text := range f.texts(values) {
		file.Values[name] = json.Number(text)
		file.Command = strings.ReplaceAll(file.Command, "{"+name+"}", text)
	}
	return file, nil
}
