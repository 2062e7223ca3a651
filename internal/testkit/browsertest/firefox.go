package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// preferences keep Firefox off the network, and spare it work at start-up.
const preferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("fission.autostart", false);
`

// webDriverKeys gives WebDriver's codes for the keys of package kb.
var webDriverKeys = map[string]string{
	kb.Backspace: "\uE003", kb.Tab: "\uE004", kb.Enter: "\uE006", kb.Escape: "\uE00C", kb.Delete: "\uE017",
	kb.PageUp: "\uE00E", kb.PageDown: "\uE00F", kb.End: "\uE010", kb.Home: "\uE011",
	kb.ArrowLeft: "\uE012", kb.ArrowUp: "\uE013", kb.ArrowRight: "\uE014", kb.ArrowDown: "\uE015",
}

// object is a JSON object in a command.
type object = map[string]any

// firefox is the driver of a tab over WebDriver BiDi, the only standard protocol
// that Firefox speaks without a second program.
type firefox struct {
	ctx    context.Context
	socket *websocket.Conn
	tab    string
	lastID int
}

// OpenFirefox starts Firefox and returns its one tab. The browser ends with the
// test. Without Firefox the test ends as testenv.Missing says.
func OpenFirefox(t testing.TB) Tab {
	t.Helper()
	path := findBrowser(t, "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.Background(), browserLifetime)
	t.Cleanup(stop)
	browser := exec.Command(path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	// The last setting makes Firefox stop sooner than connect to another machine.
	browser.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	browser.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = syscall.Kill(-browser.Process.Pid, syscall.SIGKILL) // It may have ended already.
		_ = browser.Wait()                                      // It reports the signal.
	})
	f := &firefox{ctx: ctx}
	if err := f.connect(profile); err != nil {
		t.Fatalf("starting %s: %v", path, err)
	}
	t.Cleanup(func() { _ = f.socket.CloseNow() })
	return Tab{t, f}
}

// connect waits for Firefox to write its port in the profile, and opens a session.
func (f *firefox) connect(profile string) (err error) {
	var server struct {
		Port int `json:"ws_port"`
	}
	if !poll(func() bool {
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(text, &server) == nil
	}) {
		return errors.New("it opened no port")
	}
	//nolint:bodyclose // Dial closes the body.
	if f.socket, _, err = websocket.Dial(f.ctx, fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil); err != nil {
		return err
	}
	f.socket.SetReadLimit(-1)
	if err := f.call("session.new", object{"capabilities": object{}}, nil); err != nil {
		return err
	}
	var created struct{ Context string }
	err = f.call("browsingContext.create", object{"type": "tab"}, &created)
	f.tab = created.Context
	return err
}

// call sends a command, and decodes its result unless that is nil. No events
// are subscribed to, so the next message is the reply.
func (f *firefox) call(method string, parameters object, result any) error {
	f.lastID++
	if err := wsjson.Write(f.ctx, f.socket, object{"id": f.lastID, "method": method, "params": parameters}); err != nil {
		return err
	}
	reply := struct {
		Error, Message string
		Result         any
	}{Result: result}
	if err := wsjson.Read(f.ctx, f.socket, &reply); err != nil {
		return err
	}
	if reply.Error != "" {
		return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
	}
	return nil
}

func (f *firefox) visit(address string) error {
	return f.call("browsingContext.navigate", object{"context": f.tab, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) reload() error {
	return f.call("browsingContext.reload", object{"context": f.tab, "wait": "complete"}, nil)
}

func (f *firefox) evaluate(expression string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.call("script.evaluate", object{"expression": expression, "target": object{"context": f.tab}, "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result.Value, err
}

func (f *firefox) click(x, y int) error {
	return f.perform("pointer", []object{
		{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(keys string) error {
	var actions []object
	for _, letter := range keys {
		key := string(letter)
		if code, special := webDriverKeys[key]; special {
			key = code
		}
		actions = append(actions, object{"type": "keyDown", "value": key}, object{"type": "keyUp", "value": key})
	}
	return f.perform("key", actions)
}

func (f *firefox) perform(device string, actions []object) error {
	source := object{"type": device, "id": device, "actions": actions}
	return f.call("input.performActions", object{"context": f.tab, "actions": []object{source}}, nil)
}
