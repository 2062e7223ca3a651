package bench

import (
	"debug/elf"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/shell"
	"github.com/lambdalifter/lifter/internal/testkit/testenv"
)

func TestPackageFor32Bits(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the bot for another processor")
	}
	t.Parallel()
	d := newDesk(t)
	odd := make(map[string]int)
	for _, param := range heuristic.Table() {
		odd[param.Name] = (param.Default + param.Max) / 2
	}
	weights, err := json.Marshal(odd)
	if err != nil {
		t.Fatal(err)
	}
	d.write("odd.json", string(weights))
	said := d.run("bench package --team 01234567 --arch 386 --weights odd.json --member 'The tests' --source " + shell.Spell(testenv.Root()))

	top := d.run("mkdir x && cd x && tar -xzf ../icfp-01234567.tgz && test -x install -a -x lifter -a -f src/cmd/bot/main.go && LC_ALL=C ls")
	if got := fmt.Sprint(strings.Fields(top)); got != "[NOTICES PACKAGES-TESTING README install lifter src]" || !strings.Contains(d.read("x/README"), "Members: The tests") {
		t.Errorf("the archive holds %s, with this README:\n%s", got, d.read("x/README"))
	}
	for _, linked := range []string{"Go runtime", "golang.org/x/sync", "golang.org/x/text", "Redistributions in binary form"} {
		if !strings.Contains(d.read("x/NOTICES"), linked) {
			t.Errorf("NOTICES lacks %q", linked)
		}
	}
	binary, err := elf.Open(filepath.Join(d.dir, "x", "lifter"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = binary.Close() }()
	if binary.Machine != elf.EM_386 || slices.ContainsFunc(binary.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Errorf("lifter is for %v, or is not static", binary.Machine)
	}

	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return
	}
	if !strings.Contains(said, "Checked") {
		t.Errorf("it said %q", said)
	}
	d.run(nodeRun + " --name built-in --weights odd.json")
	d.run(nodeRun + " --name packaged --bot 'x/lifter --nodes {nodes} --seed {seed}'")
	d.samePlay("built-in", "packaged")
}
