package bot

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/sim"
)

// Own is a user's bot: Lifter's, with the user's evaluation in place of its judgement.
type Own struct {
	Program      string // as it was started
	Params       []Param
	NewEvaluator func(*sim.Map) func(*sim.Game) int
}

// Param is a number of an Own bot, which a flag sets.
type Param struct {
	name               string
	start, least, most string
	set                func(text string) error
}

// NewParam describes the parameter that value holds.
func NewParam[T int | float64](name string, value *T, least, most T) Param {
	p := Param{name: name, start: spell(*value), least: spell(least), most: spell(most)}
	p.set = func(text string) error {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if inRange := err == nil && n >= float64(least) && n <= float64(most); !inRange {
			return fmt.Errorf("give a number from %v to %v", least, most)
		}
		if float64(T(n)) != n {
			return errors.New("give a whole number")
		}
		*value = T(n)
		return nil
	}
	return p
}

// spell gives a fraction a point or an exponent, by which a file of ranges knows it.
func spell[T int | float64](n T) string {
	text := fmt.Sprint(n)
	if _, isFraction := any(n).(float64); isFraction && !strings.ContainsAny(text, ".e") {
		return text + ".0"
	}
	return text
}

// Main is the function Main for this bot.
func (o *Own) Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return run(o, args, stdin, stdout, stderr)
}

// unheeded are the flags that steer only Lifter's own judgement.
var unheeded = [...]string{"strategy", "weights"}

var paramName = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)

// addFlags adds the parameters to the flags of Lifter's bot.
func (o *Own) addFlags(flags *flag.FlagSet, c *config) error {
	if c.options.NewEvaluator = o.NewEvaluator; o.NewEvaluator == nil {
		return errors.New("it was given no evaluation")
	}
	flags.BoolVar(&c.ranges, "ranges", false, "")
	for _, p := range o.Params {
		switch {
		case !paramName.MatchString(p.name):
			return fmt.Errorf("the parameter %q needs a name of letters, digits, _, . and - that starts with a letter", p.name)
		case flags.Lookup(p.name) != nil || p.name == "help" || p.name == "h":
			return fmt.Errorf("the parameter %s has the name of another, or of a flag", p.name)
		case p.set(p.start) != nil:
			return fmt.Errorf("the parameter %s starts at %s, outside its range of %s to %s", p.name, p.start, p.least, p.most)
		}
		flags.Func(p.name, "", p.set)
	}
	return nil
}

// refuseUnheeded fails if a flag was given that would change nothing.
func refuseUnheeded(flags *flag.FlagSet) (err error) {
	flags.Visit(func(f *flag.Flag) {
		if slices.Contains(unheeded[:], f.Name) {
			err = fmt.Errorf("this bot has its own evaluation, which would ignore --%s; --help lists its parameters", f.Name)
		}
	})
	return err
}

func (o *Own) name() string { return filepath.Base(o.Program) }

// usage is that of Lifter's bot, with the parameters in place of the flags that it does not heed.
func (o *Own) usage() string {
	var text strings.Builder
	for line := range strings.Lines(strings.Replace(usage, "bot", o.name(), 1)) {
		if !slices.ContainsFunc(unheeded[:], func(name string) bool { return strings.HasPrefix(line, "  --"+name) }) {
			text.WriteString(line)
		}
	}
	text.WriteString("  --ranges         print the parameters, as a file for bench tune --ranges\n")
	for _, p := range o.Params {
		fmt.Fprintf(&text, "  --%-14s from %s to %s (default %s)\n", p.name+" N", p.least, p.most, p.start)
	}
	return text.String()
}

// ranges returns the file for bench tune, with the command to tune in a comment.
func (o *Own) ranges() string {
	command, lines := "# --bot '"+o.Program+" --seed {seed} --nodes {nodes}", ""
	for _, p := range o.Params {
		command += fmt.Sprintf(" --%s {%[1]s}", p.name)
		lines += fmt.Sprintln(p.name, p.least, p.most, p.start)
	}
	return command + "'\n" + lines
}
