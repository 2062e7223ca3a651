package referee

import (
	"errors"
	"os"
	"regexp"
	"strings"
)

var scriptName = regexp.MustCompile(`^\S+\.(py|sh|rb|pl|js|mjs|lua|php|jar|go)$`)

// IsScript reports whether a word of a command line looks like a script's name.
func IsScript(word string) bool { return scriptName.MatchString(word) }

// neverStarted recognises a shell that could not run its command, and an
// interpreter whose script does not exist.
func (c *contest) neverStarted(stderr string) bool {
	const notExecutable, notFound = 126, 127
	if c.interrupted {
		return false
	}
	if code := c.cmd.ProcessState.ExitCode(); stderr != "" && (code == notExecutable || code == notFound) {
		return true
	}
	for _, word := range c.Argv[1:] {
		if strings.HasPrefix(word, "-") {
			continue
		}
		_, err := os.Stat(word)
		return errors.Is(err, os.ErrNotExist) && IsScript(word)
	}
	return false
}
