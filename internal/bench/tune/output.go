package tune

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/lambdalifter/lifter/internal/jsonl"
	"github.com/lambdalifter/lifter/internal/safefile"
)

// checkOut fails now, and not after hours, if the result cannot go to --out.
func (c *Session) checkOut() error {
	switch {
	case safefile.Same(c.Out, c.RangesFile):
		return fmt.Errorf("--out would replace the ranges in %s", c.RangesFile)
	case strings.EqualFold(filepath.Ext(c.Out), jsonl.Suffix):
		return fmt.Errorf("--out %s: that is how runs and journals are named; end the name in .json", c.Out)
	}
	return safefile.Output{Path: c.Out, Kind: "a file of weights or tuned values", Force: c.Force, Replaces: func(old []byte) bool {
		_, notWeights := builtIn{}.parse(old)
		_, notValues := foreign{}.parse(old)
		return notWeights == nil || notValues == nil
	}}.Check()
}

// Save writes the chosen values, and says in a sentence where. A study has shown
// only that they are no worse than its start, so they replace no other values.
func (c *Session) Save() (string, error) {
	s := c.journal.Study
	start, err := c.encode(s, s.Space.Start())
	if err != nil {
		return "", err
	}
	chosen, err := c.encode(s, s.Chosen())
	if err != nil {
		return "", err
	}
	err = safefile.Output{Path: c.Out, Force: c.Force, Replaces: func(old []byte) bool {
		content, err := c.subject.parse(old)
		if err == nil {
			old, err = indented(content)
		}
		return err == nil && (bytes.Equal(old, start) || bytes.Equal(old, chosen))
	}}.Write(chosen)
	switch {
	case !errors.Is(err, fs.ErrExist):
		return "Wrote " + c.Out + ".", err
	case !s.Improved():
		return "Left " + c.Out + " as it was.", nil
	}
	suffix := filepath.Ext(c.Out)
	beside, err := safefile.WriteNew(strings.TrimSuffix(c.Out, suffix), suffix, chosen)
	return fmt.Sprintf("Wrote %s, and kept %s, whose values this study did not play against; 'bench ab' compares the two.", beside, c.Out), err
}

func (c *Session) encode(s *Study, values Values) ([]byte, error) {
	content, err := c.subject.file(s.Space.Texts(values))
	if err != nil {
		return nil, err
	}
	return indented(content)
}

func indented(content any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(content)
	return text.Bytes(), err
}
