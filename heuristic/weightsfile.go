package heuristic

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/lambdalifter/lifter/internal/textio"
)

const (
	weightsVersion  = 1
	maxWeightsBytes = 1 << 20
)

// MarshalJSON writes every weight, as {"version": 1, "weights": {"name": value, …}}.
func (w Weights) MarshalJSON() ([]byte, error) {
	values := map[string]int{}
	for id, p := range table {
		values[p.Name] = w.Of(Weight(id))
	}
	return json.Marshal(map[string]any{"version": weightsVersion, "weights": values})
}

// UnmarshalJSON reads what ReadWeights does.
func (w *Weights) UnmarshalJSON(text []byte) (err error) {
	*w, err = ReadWeights("weights", bytes.NewReader(text))
	return err
}

// ReadWeights reads a weights file of at most 1 MiB: the form that MarshalJSON
// writes, or just {"name": value, …}. Weights left out keep their defaults. The
// name is used in messages.
func ReadWeights(name string, r io.Reader) (Weights, error) {
	text, err := textio.ReadAll(r, maxWeightsBytes)
	if errors.Is(err, textio.ErrTooLarge) {
		return Weights{}, fmt.Errorf("%s:1: a weights file is at most 1 MiB", name)
	}
	if err != nil {
		return Weights{}, fmt.Errorf("%s: %w", name, err)
	}
	f := weightsFile{Decoder: json.NewDecoder(bytes.NewReader(text)), seen: map[Weight]bool{}}
	if err = f.object(true); err == nil {
		if _, end := f.Token(); !errors.Is(end, io.EOF) {
			err = errors.New("text after the closing }")
		}
	}
	if err != nil {
		if errors.Is(err, io.EOF) {
			err = errors.New("the JSON ends too soon")
		}
		line := 1 + bytes.Count(text[:f.InputOffset()], []byte{'\n'})
		return Weights{}, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	return f.weights, nil
}

// weightsFile reads token by token, so that an error has a line.
type weightsFile struct {
	*json.Decoder
	weights Weights
	seen    map[Weight]bool
}

func (f *weightsFile) object(outer bool) error {
	if token, err := f.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return errors.New(`expected a JSON object, such as {"version": 1, "weights": {"name": 10}}`)
	}
	for f.More() {
		token, err := f.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		if outer && strings.EqualFold(key, "weights") {
			err = f.object(false)
		} else {
			err = f.number(key, outer && strings.EqualFold(key, "version"))
		}
		if err != nil {
			return err
		}
	}
	_, err := f.Token()
	return err
}

func (f *weightsFile) number(key string, isVersion bool) error {
	token, err := f.Token()
	if err != nil {
		return err
	}
	value, ok := token.(float64)
	if !ok || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
		return fmt.Errorf("%.40q needs a whole number", key)
	}
	if isVersion {
		if value != weightsVersion {
			return fmt.Errorf("weights format version %v is unknown; this release reads version %d", value, weightsVersion)
		}
		return nil
	}
	if id, known := lookUp(key); known {
		if f.seen[id] {
			return fmt.Errorf("weight %s is given twice", key)
		}
		f.seen[id] = true
	}
	return f.weights.Set(key, int(value))
}
