package puzzle

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/internal/cli"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), max(1, len(p)/len(e)))), nil
}

func TestEveryReaderRefusesEndlessInput(t *testing.T) {
	testenv.SkipIfShort(t)
	const waffle = "fboueg.i.ulsoomg.e.loemna/gwwggw.w.wgygyyw.y.wgyywg"
	for _, command := range []string{
		"bingo", "waffle solve --words none", "waffle solve --words - " + waffle, "rps solve --rules -", "rps match human",
		"bridges solve", "bridges check 11 --bridges -",
	} {
		for _, input := range []endless{"\x00", "\n", "\ufeff"} {
			var stderr bytes.Buffer
			code := Main(strings.Fields(command), input, io.Discard, &stderr)
			if message := stderr.String(); code != cli.ExitError || !strings.Contains(message, "puzzle: stdin:") || !strings.Contains(message, "the limit of") {
				t.Errorf("%s on %q: exit code %d, %.200q", command, input, code, message)
			}
		}
	}
}

// The readers of the puzzles know nothing of encodings, so each way in must decode.
func TestEveryWayInDecodesItsText(t *testing.T) {
	const waffle = "fbouegiulsoomgeloemna/gwwggwwwgygyywywgyywg"
	for command, text := range map[string]string{
		"bingo": "1\n\n1\n", "bingo FILE": "1\n\n1\n",
		"waffle solve --words none": waffle, "waffle solve --words none TEXT": waffle,
		"waffle solve --words none --words FILE " + waffle: "fugue", "waffle solve --words none --words - " + waffle: "fugue",
		"rps solve --rules FILE": "a beats b", "rps judge --rules - a b": "a beats b", "rps match human --seed 1 --throws 1": "rock\n",
		"bridges solve": "11", "bridges solve FILE": "11", "bridges solve TEXT": "1\n1",
		"bridges convert TEXT": "3x3m2:2a3e1", "bridges check 11 --bridges FILE": "[[0,0,0,1,1]]",
	} {
		path := filepath.Join(t.TempDir(), "input")
		run := func(text string) string {
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			args := strings.Fields(command)
			for i := range args {
				args[i] = strings.NewReplacer("FILE", path, "TEXT", text).Replace(args[i])
			}
			var output bytes.Buffer
			if code := Main(args, strings.NewReader(text), &output, &output); code != cli.ExitOK {
				t.Errorf("%s on %q: exit code %d, %s", command, text, code, &output)
			}
			return output.String()
		}
		want := run(text)
		for _, saved := range []string{"\ufeff" + text, "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"} {
			if got := run(saved); got != want {
				t.Errorf("%s on %q: got %q, want %q", command, saved, got, want)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	for _, command := range []string{
		"--help", "completion bash", "bingo", "rps judge rock rock", "rps solve", "rps match random --throws 1",
		"waffle colour fbouegiulsoomgeloemna fugueolnlooseibmomega", "waffle solve --words none fbouegiulsoomgeloemna/gwwggwwwgygyywywgyywg",
		"bridges solve 12", "bridges hint 12", "bridges check 12", "bridges gen --seed 1", "bridges convert 11", "bridges play",
	} {
		var stderr bytes.Buffer
		code := Main(strings.Fields(command), strings.NewReader("1\n\n1\n"), fullDisk{}, &stderr)
		if code != cli.ExitError || !strings.Contains(stderr.String(), "the disk is full") {
			t.Errorf("%s: exit code %d, %q", command, code, &stderr)
		}
	}
}

func TestUnknownShellIsAnError(t *testing.T) {
	var stderr bytes.Buffer
	if code := Main([]string{"completion", "nosuch"}, nil, io.Discard, &stderr); code != cli.ExitError || !strings.Contains(stderr.String(), "nosuch") {
		t.Errorf("exit code %d, %q", code, &stderr)
	}
}

func TestControlCharactersAreEscaped(t *testing.T) {
	const escapes = "\x1b[2m\u009b2m"
	good, bad := filepath.Join(t.TempDir(), "good"+escapes), filepath.Join(t.TempDir(), "bad"+escapes)
	if err := errors.Join(os.WriteFile(good, []byte("11"), 0o600), os.WriteFile(bad, []byte("a beats "+escapes), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"bridges", "solve", good, bad}, {"bridges", "solve", "--count", good, good}, {"bridges", "check", good, "--bridges", bad},
		{"bingo", bad}, {"rps", "solve", "--rules", bad}, {"rps", "match", "human"}, {"waffle", "solve", "--words", good},
	} {
		var output bytes.Buffer
		Main(args, strings.NewReader(escapes), &output, &output)
		if strings.ContainsAny(output.String(), "\x1b\u009b") || !strings.Contains(output.String(), "2m") {
			t.Errorf("%q printed %q", args, &output)
		}
	}
}

func TestJoinedFilesMayKeepTheirByteOrderMarks(t *testing.T) {
	const waffle = "fbouegiulsoomgeloemna/gwwggwwwgygyywywgyywg"
	for command, text := range map[string]string{
		"bingo": "1\n\n|1\n", "waffle solve --words none": waffle + "\n|" + waffle, "bridges solve": "2.2\n|...\n2.2\n",
		"rps solve --rules -": "a beats b\n|b beats c\n", "waffle solve --words none --words - " + waffle: "omega\n|fugue",
	} {
		run := func(mark string) string {
			var output bytes.Buffer
			Main(strings.Fields(command), strings.NewReader(mark+strings.ReplaceAll(text, "|", mark)), &output, &output)
			return output.String()
		}
		if got, want := run("\ufeff"), run(""); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
