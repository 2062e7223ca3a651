package submission

import (
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

// No test here is parallel: the referee takes any child of this process for the bot's.

// shell runs commands in the current folder, and returns what they print.
func runScript(t *testing.T, script string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

// project moves to a new folder with these files.
func project(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o777); err != nil {
			t.Fatal(err)
		}
	}
}

const archiveFile = "icfp-00000001.tgz"

// build packages the folder bot.
func build(t *testing.T, w *Wrapped) (Built, error) {
	return Build(t.Context(), Spec{Team: "00000001", Members: []string{"T"}, Source: "bot", TrialTime: time.Minute, Wrapped: w}, func(string) {})
}

func TestNothingPrivateGoesIn(t *testing.T) {
	testenv.Program(t, "git")
	project(t, map[string]string{
		"outside/key": "secret", "bot/.gitignore": "*.key\ndata/\n", "bot/api.key": "secret", "bot/.env": "secret",
		"bot/data/table": "1", "bot/data/other": "secret", "bot/.config": "1", "bot/obj/.gitkeep": "",
		"bot/run.sh": "echo A", "bot/new.sh": "", "bot/old-bot": "\x7fELF secret",
		"bot/site/index.html": `<meta name="generator" content="Lifter bench report">`, "bot/site/replays/1.html": "secret",
		"bot/runs/.locks/a.lock": "", "bot/runs/a.jsonl": "secret",
		"bot/sub/.gitignore": "token", "bot/sub/token": "secret", "bot/sub/lib.sh": "",
	})
	runScript(t, `cd bot; git init -q; git init -q sub; ln -s ../outside/key out; ln -s ../outside outdir; ln -s api.key in; ln -s "$PWD/run.sh" alias
		git add .gitignore .config obj run.sh old-bot out site`)
	built, err := build(t, &Wrapped{Command: "sh alias", Include: []string{"data/t*"}})
	if err != nil {
		t.Fatal(err)
	}
	const want = ".config .gitignore alias data/table new.sh obj/.gitkeep run.sh sub/lib.sh"
	got := runScript(t, "tar -xzf "+archiveFile+"; cd src; if grep -R secret .; then exit 1; fi; find . ! -type d | cut -c3- | LC_ALL=C sort")
	if listed := strings.Join(built.WentIn, " "); got != want || listed != want {
		t.Errorf("the archive has %s, and lists %s", got, listed)
	}
	wantOut := []Omission{
		{".env", Hidden}, {"api.key", Ignored}, {"data/", Ignored}, {"in", LinkOut}, {"old-bot", Compiled}, {"out", LinkOut}, {"outdir", LinkOut},
		{"runs/", BenchOutput}, {"site/", BenchOutput}, {"sub/.gitignore", Hidden}, {"sub/token", Ignored},
	}
	if fmt.Sprint(built.LeftOut) != fmt.Sprint(wantOut) {
		t.Errorf("left out %v", built.LeftOut)
	}

	if built, err = build(t, &Wrapped{Command: "sh run.sh", Include: []string{"outdir"}}); !strings.Contains(fmt.Sprint(built.WentIn), "outdir/key") {
		t.Errorf("a link that was asked for gave %v, %v", built.WentIn, err)
	}
	for _, pattern := range []string{"nothing", "../outside", "["} {
		if _, err := build(t, &Wrapped{Command: "sh run.sh", Include: []string{pattern}}); err == nil {
			t.Errorf("--include %s passed", pattern)
		}
	}
}

func TestTheCheckBuildsFromTheSource(t *testing.T) {
	testenv.Program(t, "make")
	for kind, old := range map[string]string{"a script": "#!/bin/sh\necho A\n", "a binary": "\x7fELF"} {
		project(t, map[string]string{"bot/Makefile": "bot: source\n\tsh -n source\n\tcp source bot\n", "bot/bot": old, "bot/source": "if"})
		bot := &Wrapped{Command: "./bot", Install: "make"}
		if _, err := build(t, bot); err == nil || !strings.Contains(err.Error(), "install: exit status") || exists(archiveFile) {
			t.Errorf("broken source beside %s: %v", kind, err)
		}
		runScript(t, `printf '#!/bin/sh\necho WA\n' >bot/source`)
		if built, err := build(t, bot); err != nil || built.Trial.Score != -1 {
			t.Errorf("new source beside %s: %+v, %v", kind, built.Trial, err)
		}
	}
}

func TestAGoBotBuildsWithoutTheFolderThatItReplaces(t *testing.T) {
	testenv.SkipIfShort(t)
	testenv.Program(t, "git")
	project(t, map[string]string{
		"lib/go.mod": "module example.test/lib\ngo 1.24\n", "lib/lib.go": "package lib\nconst Route = `WA`\n", "lib/.gitignore": "*.key", "lib/api.key": "secret",
		"bot/main.go": "package main\nimport (\"os\"; \"example.test/lib\")\nfunc main() { os.Stdout.WriteString(lib.Route) }\n",
	})
	runScript(t, `git init -q lib; printf 'module bot\ngo 1.24\nrequire example.test/lib v0.0.0\nreplace example.test/lib => %s/lib\n' "$PWD" >bot/go.mod`)
	if _, err := build(t, &Wrapped{Command: "./bot", Install: "go build"}); err != nil {
		t.Fatal(err)
	}
	if got := runScript(t, "rm -rf lib bot; tar -xzf "+archiveFile+"; if grep -r secret src; then exit 1; fi; GOFLAGS= ./install; ./lifter; echo; ls PACK*"); got != "WA PACKAGES-TESTING" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyOurOwnArchiveIsReplaced(t *testing.T) {
	project(t, map[string]string{"bot/run.sh": "echo A", "tmp/" + workPrefix + "killed/stage/README": ""})
	t.Setenv("TMPDIR", runScript(t, "cd tmp; pwd"))
	for _, command := range []string{"sh run.sh", "sh ./run.sh"} {
		if _, err := build(t, &Wrapped{Command: command}); err != nil {
			t.Fatal(err)
		}
	}
	runScript(t, "tar -czf "+archiveFile+" bot")
	if _, err := build(t, &Wrapped{Command: "sh run.sh"}); err == nil || !strings.HasPrefix(runScript(t, "tar -tzf "+archiveFile), "bot/") {
		t.Errorf("an archive made by hand: %v", err)
	}
	if !isEmpty("tmp") {
		t.Error("temporary folders are left")
	}
}

func TestTheDefaultArchiveSuitsTheJudgesAndThisMachine(t *testing.T) {
	testenv.SkipIfShort(t)
	project(t, map[string]string{"bot/go.mod": "module " + module + "\ngo 1.24\n", "bot/go.sum": "", "bot/cmd/bot/main.go": "package main\nfunc main() {}\n"})
	stage := t.TempDir()
	if _, err := assemble(t.Context(), Spec{Source: "bot", Archs: DefaultArchs()}, stage, nil); err != nil {
		t.Fatal(err)
	}
	t.Chdir(stage)
	if !exists("PACKAGES-TESTING") || exists("PACKAGES") {
		t.Error("it does not ask for Debian testing alone")
	}
	for _, c := range []struct {
		uname string
		want  elf.Machine
	}{{"i686", elf.EM_386}, {"x86_64", elf.EM_X86_64}} {
		runScript(t, `printf '#!/bin/sh\necho `+c.uname+`' >uname; chmod +x uname; PATH=$PWD:$PATH ./install`)
		binary, err := elf.Open("lifter")
		if err != nil || binary.Machine != c.want || binary.Close() != nil {
			t.Errorf("installed on %s, from %s: %v", c.uname, runtime.GOARCH, err)
		}
	}
}
