package sim

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"unicode"
)

const trampolineKeyword = "Trampoline"

// find returns the setting with this keyword, in any letter case.
func (s *Settings) find(keyword string) (setting, bool) {
	for _, f := range s.fields() {
		if strings.EqualFold(f.keyword, keyword) {
			return f, true
		}
	}
	return setting{}, false
}

func isKeyword(word string) bool {
	_, ok := new(Settings).find(word)
	return ok || strings.EqualFold(word, trampolineKeyword)
}

// setting reads one line that follows the grid.
func (p *parser) setting(number int, line []byte) error {
	trimmed := bytes.TrimLeftFunc(line, unicode.IsSpace)
	keyword := leadingWord(trimmed)
	rest := bytes.TrimLeftFunc(trimmed[len(keyword):], unicode.IsSpace)
	value, column := string(bytes.TrimSpace(rest)), len(line)-len(rest)+1

	if strings.EqualFold(string(keyword), trampolineKeyword) {
		return p.trampoline(number, column, value)
	}
	f, ok := p.settings.find(string(keyword))
	if !ok {
		p.warnf(number, len(line)-len(trimmed)+1, "unknown setting %.40q is ignored", bytes.TrimSpace(line))
		return nil
	}
	n, err := strconv.ParseInt(value, 10, 32)
	switch {
	case err != nil && !errors.Is(err, strconv.ErrRange):
		return p.errorf(number, column, "%s needs a whole number, not %.40q", f.keyword, value)
	case n < 0:
		return p.errorf(number, column, "%s cannot be negative", f.keyword)
	case n > maxSetting:
		return p.errorf(number, column, "%s cannot be over %d", f.keyword, maxSetting)
	}
	p.noteRepeat(number, column, f.keyword, *f.value != int(n))
	*f.value = int(n)
	return nil
}

// trampoline reads the "A targets 1" of a Trampoline line.
func (p *parser) trampoline(number, column int, value string) error {
	words := strings.Fields(strings.ToUpper(value))
	if len(words) != 3 || len(words[0]) != 1 || words[1] != "TARGETS" || len(words[2]) != 1 ||
		!cellOf[words[0][0]].IsTrampoline() || !cellOf[words[2][0]].IsTarget() {
		return p.errorf(number, column,
			`write "Trampoline A targets 1", with a letter from A to I and a digit from 1 to 9, not %.40q`, value)
	}
	leadsTo, target := &p.leadsTo[cellOf[words[0][0]]-firstTrampoline], cellOf[words[2][0]]
	p.noteRepeat(number, column, trampolineKeyword+" "+words[0], *leadsTo != target)
	*leadsTo = target
	return nil
}

// noteRepeat warns when a setting contradicts an earlier line.
func (p *parser) noteRepeat(number, column int, name string, differs bool) {
	if p.given[name] && differs {
		p.warnf(number, column, "%s is set a second time; this value counts", name)
	}
	p.given[name] = true
}
