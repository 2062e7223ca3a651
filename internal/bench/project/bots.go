package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/lambdalifter/lifter/internal/bench/arena"
	"github.com/lambdalifter/lifter/internal/bench/checkout"
	"github.com/lambdalifter/lifter/internal/bench/shell"
)

// Request is what a user typed for a bot.
type Request struct {
	// Spec is a command, a named bot, @REV or NAME@REV, a file of tuned values or
	// weights, or builtin with an optional :FILE or :STRATEGY.
	Spec string
	// FromFile says that the settings gave it, so that its paths lead from theirs.
	FromFile bool
	// Build, if set, builds it whatever it is.
	Build string
	// Tuning keeps the bot's own placeholders, even in a file of tuned values.
	Tuning bool
	// Log hears which builds run, and what a failed one printed.
	Log io.Writer
}

// Resolve returns a bot, and builds it if the project knows how.
func (p *Project) Resolve(ctx context.Context, r Request) (arena.Bot, error) {
	bot, recipe, err := p.Locate(r)
	switch {
	case err != nil || bot.Command == "":
	case bot.Revision != "":
		bot.Project, bot.Build = p.Root, recipe.Build
		bot.Dir, err = buildRevision(ctx, bot, r.Log)
	case recipe.Build != "":
		done := Recipe{bot.Dir, recipe.Build}
		if bot.Built = true; !p.built[done] {
			err = build(ctx, recipe.Build, bot.Dir, nil, r.Log)
			p.built = map[Recipe]bool{done: true}
		}
	}
	return bot, err
}

// Restore builds a revision that Resolve once returned again, if the cache has lost it.
func Restore(ctx context.Context, bot arena.Bot, log io.Writer) error {
	if bot.Revision == "" || exists(bot.Dir) {
		return nil
	}
	dir, err := buildRevision(ctx, bot, log)
	if err == nil && dir != bot.Dir {
		err = fmt.Errorf("@%s was built in %s, and the cache is now elsewhere", bot.Revision, bot.Dir)
	}
	return err
}

// Locate is Resolve with no build. It also returns how the bot would be built.
func (p *Project) Locate(r Request) (bot arena.Bot, recipe Recipe, err error) {
	recipe = Recipe{Command: strings.TrimSpace(r.Spec)}
	if named, ok := p.Bots[strings.ToLower(recipe.Command)]; ok {
		recipe, r.FromFile = named, true
	}
	if name, revision, ok := strings.Cut(recipe.Command, "@"); ok && (name == "" || p.Bots[strings.ToLower(name)] != Recipe{}) {
		return p.locateRevision(r, cmp.Or(name, p.Bot.Command), revision)
	}
	if r.FromFile {
		bot.Dir = p.Root
	}
	word, variant, hasVariant := strings.Cut(recipe.Command, ":")
	builtIn := strings.EqualFold(word, "builtin") || strings.EqualFold(word, "built-in")
	file := shell.From(bot.Dir, recipe.Command)
	tuned, notTuned := arena.LoadTuned(file)
	switch {
	case word == "":
		return bot, recipe, errors.New("the command is empty; write builtin for the built-in bot")
	case builtIn && hasVariant && variant == "":
		return bot, recipe, errors.New("no weights file or strategy follows the colon")
	case builtIn && hasVariant && (exists(shell.From(bot.Dir, variant)) || strings.ContainsAny(variant, "./")):
		return arena.Bot{Weights: shell.From(bot.Dir, variant)}, recipe, nil
	case builtIn:
		return arena.Bot{Strategy: variant}, recipe, nil
	case notTuned == nil && r.Tuning && tuned.Template == "":
		return bot, recipe, fmt.Errorf("%s does not say where its values go; give the command with --bot, and this file with --from", file)
	case notTuned == nil:
		if recipe.Command, bot.Tuned = tuned.Command, file; r.Tuning {
			recipe.Command = tuned.Template
		}
		if p.isOwn(recipe.Command) {
			bot.Dir = p.Root
		}
	case !errors.Is(notTuned, arena.ErrNotTuned):
		return bot, recipe, notTuned
	case strings.HasSuffix(strings.ToLower(file), ".json") && (exists(file) || len(strings.Fields(recipe.Command)) == 1):
		return arena.Bot{Weights: file}, recipe, nil
	}
	if recipe.Build == "" && bot.Dir == p.Root && p.isOwn(recipe.Command) {
		recipe.Build = p.Bot.Build
	}
	recipe.Build, bot.Command = cmp.Or(r.Build, recipe.Build), recipe.Command
	for name, start := range p.Starts {
		if !r.Tuning {
			bot.Command = strings.ReplaceAll(bot.Command, "{"+name+"}", start)
		}
	}
	return bot, recipe, nil
}

// isOwn reports whether a command runs the team's bot, perhaps with other options.
func (p *Project) isOwn(command string) bool {
	own, words := strings.Fields(p.Bot.Command), strings.Fields(command)
	if options := slices.IndexFunc(own, func(word string) bool { return word[0] == '-' || strings.Contains(word, "{") }); options > 0 {
		own = own[:options]
	}
	return len(own) > 0 && len(words) >= len(own) && slices.Equal(own, words[:len(own)])
}

func (p *Project) locateRevision(r Request, spec, revision string) (bot arena.Bot, recipe Recipe, err error) {
	if spec == "" || strings.HasPrefix(spec, "@") || strings.Contains(p.Bots[strings.ToLower(spec)].Command, "@") {
		return bot, recipe, fmt.Errorf("@%s needs the command that runs your bot; 'bench init --bot COMMAND --build COMMAND' saves it", revision)
	}
	r.Spec, r.FromFile = spec, true
	if bot, recipe, err = p.Locate(r); err != nil {
		return bot, recipe, err
	}
	bot.Revision, bot.Commit = revision, checkout.Resolve(p.Root, revision)
	switch root := checkout.Root(p.Root); {
	case bot.Command == "":
		err = fmt.Errorf("@%s: the built-in bot has no revisions; give the command of cmd/bot as the bot", revision)
	case root == "":
		err = fmt.Errorf("@%s: this folder is in no git repository", revision)
	case bot.Commit == "" && checkout.IsShallow(p.Root):
		err = fmt.Errorf("@%s: this shallow clone has no such commit; 'git fetch --unshallow' gets the rest", revision)
	case bot.Commit == "":
		err = fmt.Errorf("@%s: git knows no such commit", revision)
	case strings.Contains(bot.Command+" "+recipe.Build, root+"/"):
		err = fmt.Errorf("@%s: the commands name %s, and so would use your own files; write paths from the folder of %s", revision, root, FileName)
	}
	return bot, recipe, err
}
