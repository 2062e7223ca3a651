package referee

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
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

// ScriptFault returns why a script that the command names cannot run as it was
// saved, or "". The system blames such a script's own name: "no such file".
func ScriptFault(argv []string) string {
	for _, word := range slices.Concat(argv, strings.Fields(strings.Join(argv, " "))) {
		if path, err := exec.LookPath(word); err == nil {
			word = path
		}
		line := firstLine(word)
		program, hasProgram := strings.CutPrefix(line, "#!")
		switch fields := strings.Fields(program); {
		case (hasProgram || strings.HasSuffix(word, ".sh")) && strings.HasSuffix(line, "\r\n"):
			return word + " has Windows line ends (CRLF); save it with Unix ones (LF)"
		case strings.HasPrefix(line, string(byteOrderMark)+"#!"):
			return word + " has a byte order mark before its #!; save it without one"
		case hasProgram && len(fields) > 0:
			if _, err := os.Stat(fields[0]); err != nil {
				return fmt.Sprintf("the first line of %s names %s, which is not there", word, fields[0])
			}
		}
	}
	return ""
}

func firstLine(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	line, _ := bufio.NewReader(io.LimitReader(file, maxLine)).ReadString('\n')
	return line
}

// StartError returns why argv did not start, given what the system said.
func StartError(argv []string, said error) error {
	if fault := ScriptFault(argv); fault != "" {
		return fmt.Errorf("%s (%w)", fault, said)
	}
	if errors.Is(said, syscall.ENOEXEC) {
		return fmt.Errorf("%w; it is for another system, or a script with no #! line", said)
	}
	return said
}
