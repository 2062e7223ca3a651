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
	// maxParams is far more than CMA-ES can tune on a bot's budget.
	maxParams = 200
	// maxMagnitude keeps every integer of a range exact in a float64.
	maxMagnitude = 1e15
)

var (
	namePattern   = regexp.MustCompile(`^[\pL_][\pL\pN_.-]*$`)
	numberPattern = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// reservedNames are the placeholders that the bench fills itself.
	reservedNames = []string{"seed", "time", "nodes"}
)

// ParseRanges reads the parameters of another team's bot. Each line is
// "name min max [start]", and # starts a comment. A parameter is real if any of
// its numbers has a decimal point or an exponent. The start defaults to the
// middle of the range.
func ParseRanges(file, text string) (Space, error) {
	var space Space
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		if len(fields) == 0 {
			continue
		}
		p, err := parseParam(fields)
		if _, taken := space.find(p.Name); err == nil && taken {
			err = fmt.Errorf("%s is listed twice", p.Name)
		}
		if err == nil && len(space) == maxParams {
			err = fmt.Errorf("more than %d parameters", maxParams)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, i+1, err)
		}
		space = append(space, p)
	}
	if len(space) == 0 {
		return nil, fmt.Errorf(`%s: no parameters; write one "name min max [start]" a line`, file)
	}
	return space, nil
}

func parseParam(fields []string) (Param, error) {
	if len(fields) < 3 || len(fields) > 4 {
		return Param{}, errors.New(`expected "name min max [start]", separated by spaces`)
	}
	p := Param{Name: fields[0]}
	if !namePattern.MatchString(p.Name) {
		return p, fmt.Errorf("%.40q cannot name a parameter: use letters, digits and _.-, starting with a letter", p.Name)
	}
	if slices.Contains(reservedNames, strings.ToLower(p.Name)) {
		return p, fmt.Errorf("the bench fills {%s} itself; choose another name", strings.ToLower(p.Name))
	}
	var numbers []float64
	for _, field := range fields[1:] {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || !numberPattern.MatchString(field) || math.Abs(number) > maxMagnitude {
			return p, fmt.Errorf("%.40q is not a number such as 12 or 0.5, of up to 15 digits", field)
		}
		p.Real = p.Real || strings.ContainsAny(field, ".eE")
		numbers = append(numbers, number)
	}
	p.Min, p.Max = numbers[0], numbers[1]
	switch {
	case len(numbers) == 3:
		p.Start = numbers[2]
	case p.Real:
		p.Start = (p.Min + p.Max) / 2
	default:
		p.Start = math.Floor((p.Min + p.Max) / 2)
	}
	return p, p.check()
}

func (p Param) check() error {
	switch width := p.Max - p.Min; {
	case width < 0:
		return fmt.Errorf("%s: the minimum %s is above the maximum %s", p.Name, Format(p.Min), Format(p.Max))
	case width > 0 && width < 1/maxMagnitude || width > 2*maxMagnitude:
		return fmt.Errorf("%s: a range %g wide cannot be searched", p.Name, width)
	case p.Start < p.Min || p.Start > p.Max:
		return fmt.Errorf("%s: the start %s is outside %s to %s", p.Name, Format(p.Start), Format(p.Min), Format(p.Max))
	}
	return nil
}
