package bench

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"
)

const (
	arrowRight     = "\x1b[C"
	arrowLeft      = "\x1b[D"
	leaveAltScreen = "\x1b[?1049l"
)

// terminal is a command running on a pseudo-terminal.
type terminal struct {
	desk        desk
	cmd         *exec.Cmd
	master, tty *os.File
	before      *term.State

	mu     sync.Mutex
	output strings.Builder
}

// onTerminal starts bench, and returns once it has drawn its help.
func (d desk) onTerminal(args ...string) *terminal {
	d.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { _, _ = master.Close(), tty.Close() })
	p := &terminal{desk: d, master: master, tty: tty, cmd: exec.CommandContext(d.Context(), "bench", args...)}
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = d.dir, tty, tty, tty
	p.cmd.Env = append(p.cmd.Environ(), "TERM=xterm", "LC_ALL=en_US.UTF-8")
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err = pty.Setsize(master, &pty.Winsize{Rows: 24, Cols: 80}); err == nil {
		p.before = p.mode()
		err = p.cmd.Start()
	}
	if err != nil {
		d.Fatal(err)
	}
	go io.Copy(p, master) //nolint:errcheck // It ends with the terminal.
	p.await("quit")
	return p
}

func (p *terminal) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *terminal) mode() *term.State {
	state, err := term.GetState(int(p.master.Fd()))
	if err != nil {
		p.desk.Fatal(err)
	}
	return state
}

func (p *terminal) await(text string) {
	p.desk.Helper()
	p.desk.await(text, func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return strings.Contains(p.output.String(), text)
	})
}

func (p *terminal) press(keys string) {
	if _, err := p.master.WriteString(keys); err != nil {
		p.desk.Fatal(err)
	}
}

// exits checks the exit code, the last words, and that the terminal is as it was.
func (p *terminal) exits(code int, lastWords string) {
	p.desk.Helper()
	if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != code {
		p.desk.Fatalf("%v, want exit %d", err, code)
	}
	p.await(leaveAltScreen)
	p.await(lastWords)
	if !reflect.DeepEqual(p.mode(), p.before) {
		p.desk.Error("the terminal's mode was not restored")
	}
}

func TestPlayTakesOverAStoredCaseAndSaves(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("trap-lift.route", "precious")
	d.run("bench run trap-lift --bot 'echo DDRRRUURRRRA' --name greedy")
	p := d.onTerminal("play", "--run", "greedy", "--from", "7")
	if reflect.DeepEqual(p.mode(), p.before) {
		t.Error("the terminal is not raw")
	}
	p.press("r" + arrowRight + "u" + arrowLeft + "f")
	if got := d.awaitFile("trap-lift-2.route"); got != "DDRRRUURL" || d.read("trap-lift.route") != "precious" {
		t.Errorf("saved %q", got)
	}
	p.press("ub")
	p.await("won")
	p.press("q")
	p.exits(0, "win: score")
}

func TestPlayRestoresTheTerminalHoweverItEnds(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT, nil}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, the bench rightly ignores it too
		endings = append(endings, syscall.SIGHUP)
	}
	for _, ending := range endings {
		p := d.onTerminal("play", "everything", "WS", "--time", "1h")
		p.press("b")
		p.await("searching")
		if ending == nil {
			p.press("\x03") // Ctrl-C
		} else if err := p.cmd.Process.Signal(ending); err != nil {
			t.Fatal(err)
		}
		p.exits(130, "\nWS")
	}
}

func TestPlayGoesOnAfterAStop(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	d.write("best.route", "RR")
	p := d.onTerminal("play", "one.map", "--out", "best.route")
	raw := p.mode()
	_ = p.cmd.Process.Signal(syscall.SIGTSTP)
	var status syscall.WaitStatus
	p.await(leaveAltScreen)
	if _, err := syscall.Wait4(p.cmd.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil || !reflect.DeepEqual(p.mode(), p.before) {
		t.Errorf("the stopped game kept the terminal (%v)", err)
	}
	_ = p.cmd.Process.Signal(syscall.SIGCONT)
	d.await("a raw terminal", func() bool { return reflect.DeepEqual(p.mode(), raw) })
	p.press(arrowRight + "f")
	if got := d.awaitFile("best-2.route"); got != "R" || d.read("best.route") != "RR" {
		t.Errorf("saved %q, and left %q of a better route", got, d.read("best.route"))
	}
	p.press("q")
	p.exits(0, "score 49")
}
