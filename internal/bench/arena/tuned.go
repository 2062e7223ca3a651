package arena

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/lambdalifter/lifter/internal/textio"
)

const (
	// TunedVersion is the version of the Tuned files that this release writes.
	TunedVersion = 1
	maxTunedSize = 1 << 20
)

// ErrNotTuned means that a file is something other than a Tuned.
var ErrNotTuned = errors.New("it does not hold a bot's tuned values")

// Tuned is the file that a study of another team's bot writes.
type Tuned struct {
	Version int `json:"version"`
	// Values holds a json.Number for each number, and a string for each choice.
	Values map[string]any `json:"values"`
	// Command has the values filled in.
	Command string `json:"command"`
	// Template is the command with its placeholders. The first releases left it out.
	Template string `json:"template,omitempty"`
}

// ReadTuned reads a file of at most 1 MiB.
func ReadTuned(r io.Reader) (tuned Tuned, err error) {
	text, err := textio.ReadAll(r, maxTunedSize)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	switch {
	case err != nil || decoder.Decode(&tuned) != nil || tuned.Command == "":
		return Tuned{}, ErrNotTuned
	case tuned.Version != TunedVersion:
		return Tuned{}, fmt.Errorf("tuned values of version %d are unknown; this release reads version %d", tuned.Version, TunedVersion)
	}
	return tuned, nil
}

// LoadTuned is ReadTuned for a path. If no file is there, the error is ErrNotTuned too.
func LoadTuned(path string) (Tuned, error) {
	if !isRegular(path) {
		return Tuned{}, ErrNotTuned
	}
	file, err := os.Open(path)
	if err != nil {
		return Tuned{}, ErrNotTuned
	}
	defer func() { _ = file.Close() }()
	tuned, err := ReadTuned(file)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return tuned, err
}

// IsTuned reports whether path is a file of another bot's tuned values, of any version.
func IsTuned(path string) bool {
	_, err := LoadTuned(path)
	return !errors.Is(err, ErrNotTuned)
}
