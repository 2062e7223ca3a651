package bench

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/cli"
)

// openJournal starts a study, or finds the one to resume.
func (c *tuning) openJournal(cmd *cobra.Command, args []string) (*tune.Journal, error) {
	folder := tune.FolderOf(c.store)
	if !c.resume {
		return c.create(folder)
	}
	var studies []*tune.Study
	var skipped []error
	if c.name == "" {
		studies, skipped = folder.Studies()
	} else if study, err := folder.Load(folder.Path(c.name)); err == nil {
		studies = append(studies, study)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, study := range slices.Backward(studies) {
		if study.Difference(c.planFor(study)) == "" {
			return c.reopen(folder, study)
		}
	}
	if len(studies) == 0 {
		return nil, errors.Join(append(skipped, fmt.Errorf("there is no such study in %s; start one without --resume", folder))...)
	}
	latest := studies[len(studies)-1]
	return nil, errors.Join(append(skipped, fmt.Errorf("cannot resume study %s: it differs in %s. Repeat its command with --resume, or %s",
		latest.Name, latest.Difference(c.planFor(latest)), howToGoOn(cmd, args, latest)))...)
}

// planFor returns the plan that a study must have for this command to resume it.
// The built-in bot changes with every build of the bench, and so may its table
// of weights. A study from another build therefore keeps its own ranges and
// start, provided that it tunes what the command asks for.
func (c *tuning) planFor(s *tune.Study) tune.Plan {
	plan := c.plan
	plan.Bot.Hash = c.arena.HashLike(s.Bot.Hash)
	if c.flags.Bot != "" || s.Bot.Command != "" || s.Bot.Hash == plan.Bot.Hash && !s.Rebuilt {
		return plan
	}
	plan.Bot.Hash = s.Bot.Hash
	for name, stored := range s.Bot.Weights {
		start, current := plan.Bot.Weights[name]
		otherStart := start != stored && (c.flags.Weights != "" || c.from != "")
		if current && (otherStart || slices.Contains(plan.Space.Names(), name) != slices.Contains(s.Space.Names(), name)) {
			return plan
		}
	}
	plan.Space, plan.Bot.Weights = s.Space, s.Bot.Weights
	return plan
}

// reopen resumes a study whose plan is planFor's.
func (c *tuning) reopen(folder tune.Folder, s *tune.Study) (*tune.Journal, error) {
	if c.flags.Bot == "" {
		start, err := builtIn{}.weights(s.Starts())
		if err != nil {
			return nil, fmt.Errorf("study %s: %w", s.Name, err)
		}
		c.subject, c.plan.Space = builtIn{*start}, s.Space
	}
	journal, err := folder.Resume(s.Name)
	if err != nil || journal.Study.Result != nil || journal.Study.Bot.Hash == c.plan.Bot.Hash {
		return journal, err
	}
	c.arena.Warn(fmt.Sprintf("study %s was begun by another build of the bot; this one goes on with its search, and plays the whole final", s.Name))
	if err := journal.UseBuild(c.plan.Bot.Hash); err != nil {
		return nil, errors.Join(err, journal.Close())
	}
	return journal, nil
}

// checkOpen says so if a study's search is over. Asking a finished study for more is an error.
func (c *tuning) checkOpen(cmd *cobra.Command, args []string, s *tune.Study) error {
	if s.Finalists == nil {
		return nil
	}
	asked := tune.Limits{Generations: c.options.Generations}
	if cmd.Flags().Changed("budget") {
		asked.Seconds = c.options.Budget.Seconds()
	}
	closed := fmt.Errorf("study %s is closed: its search ended after %s, when its finalists were named. To search further, %s",
		s.Name, english.Plural(s.Generations(), "generation", ""), howToGoOn(cmd, args, s))
	if s.Result != nil && s.EndedShortOf(asked) {
		return closed
	}
	cli.Warn(cmd, "%v", closed)
	return nil
}

func howToGoOn(cmd *cobra.Command, args []string, s *tune.Study) string {
	return "start a new study from its best values: " + commandLine(cmd, args, []string{"--from", s.Name}, "resume", "name", "from", "weights")
}

func (c *tuning) create(folder tune.Folder) (*tune.Journal, error) {
	if c.name != "" {
		journal, err := folder.Create(c.name, c.plan)
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("study %q exists; add --resume, or choose another --name", c.name)
		}
		return journal, err
	}
	stamp := time.Now().UTC().Format("tune-20060102-150405")
	for name, n := stamp, 2; ; name, n = fmt.Sprint(stamp, "-", n), n+1 {
		if journal, err := folder.Create(name, c.plan); !errors.Is(err, fs.ErrExist) && !errors.Is(err, tune.ErrBusy) {
			return journal, err
		}
	}
}

// commandLine returns the command that was given, with some words added and some flags left out.
func commandLine(cmd *cobra.Command, args, added []string, without ...string) string {
	words := append(strings.Fields(cmd.CommandPath()), added...)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		}
		switch {
		case slices.Contains(without, flag.Name):
		case flag.NoOptDefVal != "":
			words = append(words, "--"+flag.Name+"="+value)
		default:
			words = append(words, "--"+flag.Name, value)
		}
	})
	if cmd.ArgsLenAtDash() >= 0 {
		words = append(words, "--")
	}
	return shellquote.Join(append(words, args...)...)
}
