package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxRangesSize is the largest file of ranges, in bytes.
	MaxRangesSize = 64 << 10
	// maxAxes is far more than CMA-ES can tune on a bot's budget.
	maxAxes = 200
	// maxMagnitude keeps every integer of a range exact in a float64.
	maxMagnitude = 1e15

	lineForms = `"name min max [start] [log]" or "name this|that|other [start]"`
)

var (
	namePattern   = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)
	numberPattern = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	// choicePattern admits nothing that means something to a shell.
	choicePattern = regexp.MustCompile(`^[\pL\pN_.,:/=@%+-]+$`)
	choiceBar     = regexp.MustCompile(`[\s\pZ]*\|[\s\pZ]*`)
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// reservedNames are the placeholders that the bench fills itself.
	reservedNames = []string{"seed", "time", "nodes"}
)

// rangeLine is a line of a file of ranges.
type rangeLine struct {
	Param
	hasStart bool
}

// ParseRanges reads the parameters of another team's bot. Each line is
// "name min max [start] [log]" or "name this|that|other [start]", and # starts a
// comment. A parameter is real if any of its numbers has a decimal point or an
// exponent. The start defaults to the middle of the range, or the first choice.
func ParseRanges(file, text string) (Space, error) {
	return parseRanges(file, text, func(line rangeLine) (Param, error) { return line.Param, nil })
}

// Narrow reads a file of ranges for some of the integer parameters in s. It
// returns s with those ranges, and the names of those that have room to move. A
// parameter keeps its start unless its line gives one, or only one value,
// or it is among the earlier values that are meant for StartingAt.
func (s Space) Narrow(file, text string, earlier map[string]string) (Space, []string, error) {
	listed, err := parseRanges(file, text, func(line rangeLine) (Param, error) { return s.narrow(line, earlier) })
	if err != nil {
		return nil, nil, err
	}
	s = slices.Clone(s)
	for _, p := range listed {
		s[s.index(p.Name)] = p
	}
	if listed, _, err = listed.Select(nil); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", file, err)
	}
	return s, listed.Names(), nil
}

func (s Space) narrow(line rangeLine, earlier map[string]string) (Param, error) {
	i, err := s.lookUp(line.Name)
	if err != nil {
		return Param{}, err
	}
	p, whole := line.Param, s[i]
	p.Name, p.Real = whole.Name, false
	texts := p.Choices
	if texts == nil {
		texts = []string{p.Text(p.Min), p.Text(p.Max)}
	}
	if line.hasStart {
		texts = append(slices.Clone(texts), p.Text(p.Start))
	}
	for _, text := range texts {
		if n, err := strconv.Atoi(text); err != nil || float64(n) < whole.Min || float64(n) > whole.Max {
			return p, fmt.Errorf("%s is a whole number from %s to %s, and cannot be %s", p.Name, whole.Text(whole.Min), whole.Text(whole.Max), text)
		}
	}
	if line.hasStart || p.Min == p.Max || earlier[p.Name] != "" {
		return p, nil
	}
	return p.startingAt(whole.Text(whole.Start))
}

func parseRanges(file, text string, complete func(rangeLine) (Param, error)) (Space, error) {
	var space Space
	for i, text := range strings.Split(lineEnds.Replace(text), "\n") {
		text, _, _ = strings.Cut(text, "#")
		fields := strings.Fields(choiceBar.ReplaceAllString(text, "|"))
		if len(fields) == 0 {
			continue
		}
		line, err := parseLine(fields)
		if err == nil {
			line.Param, err = complete(line)
		}
		switch {
		case err != nil:
		case space.index(line.Name) >= 0:
			err = fmt.Errorf("%s is listed twice", line.Name)
		case space.axes()+line.axes() > maxAxes:
			err = fmt.Errorf("more than %d parameters, counting each choice as one", maxAxes)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
		space = append(space, line.Param)
	}
	if len(space) == 0 {
		return nil, fmt.Errorf("%s: no parameters; each line is %s", file, lineForms)
	}
	return space, nil
}

func parseLine(fields []string) (line rangeLine, err error) {
	line.Name, fields = fields[0], fields[1:]
	switch {
	case !namePattern.MatchString(line.Name):
		err = fmt.Errorf("%.40q cannot name a parameter: use letters, digits and _.-, starting with a letter", line.Name)
	case slices.Contains(reservedNames, strings.ToLower(line.Name)):
		err = fmt.Errorf("the bench fills {%s} itself; choose another name", strings.ToLower(line.Name))
	case len(fields) > 0 && strings.Contains(fields[0], "|"):
		err = line.parseChoices(fields)
	default:
		err = line.parseRange(fields)
	}
	return line, err
}

func (l *rangeLine) parseChoices(fields []string) error {
	if len(fields) > 2 {
		return errors.New(`expected "name this|that|other [start]"; a choice is one word`)
	}
	l.Choices = strings.Split(fields[0], "|")
	l.Max = float64(len(l.Choices) - 1)
	if l.hasStart = len(fields) == 2; l.hasStart {
		start := slices.Index(l.Choices, fields[1])
		if start < 0 {
			start = slices.IndexFunc(l.Choices, func(choice string) bool { return strings.EqualFold(choice, fields[1]) })
		}
		if start < 0 {
			return fmt.Errorf("%s: the start %.40q is not one of the choices", l.Name, fields[1])
		}
		l.Start = float64(start)
	}
	return l.check()
}

func (l *rangeLine) parseRange(fields []string) error {
	if i := slices.IndexFunc(fields, func(field string) bool { return strings.EqualFold(field, "log") }); i >= 0 {
		l.Log, fields = true, slices.Delete(fields, i, i+1)
	}
	if len(fields) < 2 || len(fields) > 3 {
		return errors.New("expected " + lineForms + ", separated by spaces")
	}
	for i, number := range []*float64{&l.Min, &l.Max, &l.Start}[:len(fields)] {
		var err error
		if *number, err = parseNumber(fields[i]); err != nil {
			return err
		}
		l.Real = l.Real || strings.ContainsAny(fields[i], ".eE")
	}
	if err := l.check(); err != nil {
		return err
	}
	if l.hasStart = len(fields) == 3; !l.hasStart {
		l.Start = l.middle()
	}
	if l.Start < l.Min || l.Start > l.Max {
		return fmt.Errorf("%s: the start %s is outside %s to %s", l.Name, l.Text(l.Start), l.Text(l.Min), l.Text(l.Max))
	}
	return nil
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !numberPattern.MatchString(text) || math.Abs(number) > maxMagnitude {
		return 0, fmt.Errorf("%.40q is not a number such as 12 or 0.5, of up to 15 digits", text)
	}
	return number, nil
}

func (p Param) middle() float64 {
	switch {
	case p.Log && p.Min < p.Max:
		return p.round(math.Sqrt(p.Min * p.Max))
	case p.Real:
		return (p.Min + p.Max) / 2
	}
	return math.Floor((p.Min + p.Max) / 2)
}

// check fails unless p can be searched.
func (p Param) check() error {
	for i, choice := range p.Choices {
		switch {
		case !choicePattern.MatchString(choice):
			return fmt.Errorf("%s: %.40q cannot be a choice: use letters, digits and _.,:/=@%%+-", p.Name, choice)
		case i == maxAxes:
			return fmt.Errorf("%s: more than %d choices", p.Name, maxAxes)
		case slices.Contains(p.Choices[:i], choice):
			return fmt.Errorf("%s: the choice %s is listed twice", p.Name, choice)
		}
	}
	switch width := p.Max - p.Min; {
	case width < 0:
		return fmt.Errorf("%s: the minimum %s is above the maximum %s", p.Name, formatNumber(p.Min), formatNumber(p.Max))
	case width > 0 && width < 1/maxMagnitude || width > 2*maxMagnitude:
		return fmt.Errorf("%s: a range %g wide cannot be searched", p.Name, width)
	case p.Log && (p.Min < 1/maxMagnitude || !p.Real && p.Min < 1):
		return fmt.Errorf("%s: a log range needs a minimum above 0, and at least %g", p.Name, 1/maxMagnitude)
	case !p.holds(p.Min) || !p.holds(p.Max) || !p.holds(p.Start):
		return fmt.Errorf("%s: the range does not fit the choices", p.Name)
	}
	return nil
}
