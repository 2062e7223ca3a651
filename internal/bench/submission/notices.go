package submission

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// goProject starts the modules that have the same licence as Go itself.
const goProject = "golang.org/x/"

var noticeName = regexp.MustCompile(`(?i)^(LICEN[CS]E|COPYING|NOTICE|PATENTS)`)

// notices returns the licences of all that the bot in src links.
func notices(ctx context.Context, src, arch string) (string, error) {
	const modules = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{end}}`
	list, err := goTool(ctx, src, arch, "list", "-deps", "-pgo=off", "-buildvcs=false", "-f", modules, botPackage)
	if err != nil {
		return "", err
	}
	root, err := goTool(ctx, src, arch, "env", "GOROOT")
	if err != nil {
		return "", err
	}
	goNotice := noticesIn(strings.TrimSpace(root))
	var libraries strings.Builder
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		name, dir, isModule := strings.Cut(strings.TrimSpace(line), "\t")
		if !isModule {
			continue
		}
		text := noticesIn(dir)
		fmt.Fprintf(&libraries, "==== %s ====\n\n%s", name, text)
		// Debian and Homebrew keep Go's licence elsewhere.
		if !strings.Contains(goNotice, "Copyright") && strings.HasPrefix(name, goProject) {
			goNotice = text
		}
	}
	return "The bot links the following, under these terms.\n\n==== The Go runtime and standard library ====\n\n" + goNotice + libraries.String(), nil
}

func noticesIn(dir string) string {
	var all strings.Builder
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !noticeName.MatchString(entry.Name()) {
			continue
		}
		if text, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil {
			fmt.Fprintf(&all, "%s\n", text)
		}
	}
	return all.String()
}
