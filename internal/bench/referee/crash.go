package referee

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Crash is what a program's runtime said as the program died.
type Crash struct {
	Message string
	// Site is the file and line of the fault, if the runtime names one.
	Site string
}

// String returns the message and then the site.
func (c Crash) String() string {
	if c.Site == "" {
		return c.Message
	}
	return c.Message + " (" + c.Site + ")"
}

// crashFormats are tried in order. The groups "message" make up the message, and
// the groups "site" the site. A pattern that opens with (?s:.*) finds the last
// report, for runtimes whose earlier ones may have been caught and logged.
var crashFormats = []crashFormat{
	// Rust, since 1.73 and before
	newFormat("panicked at", `^thread '.*panicked at (?P<site>\S+:\d+):\d+:\n(?P<message>.*)`),
	newFormat("panicked at", `^thread '.*panicked at '(?P<message>.*?)(?:\n(?s:.*?))?', (?P<site>\S+:\d+):\d+$`),
	lineFrom("fatal runtime error: "), lineFrom("memory allocation of "),
	// Go, whose site is the first frame of a function outside the runtime
	newFormat(".go:", `^(?P<message>(?:panic|fatal error): .*)(?s:.*?)^(?:main|\S+/[^\s/]+)\.\S+\(.*\)\n\t(?P<site>.+\.go:\d+)`),
	lineFrom("panic: "), lineFrom("fatal error: "),
	// C and C++
	newFormat("Sanitizer: ", `^SUMMARY: (?P<message>\w+Sanitizer: .*)`),
	newFormat("terminate called", `^(?P<message>terminate called .*)(?:\n +what\(\): +(?P<message>.*))?`),
	newFormat("Assertion", `(?P<site>[^\s:]+:\d+): .*(?P<message>Assertion .* failed)`),
	newFormat("(): ", `^(?P<message>(?:free|malloc|realloc|munmap_chunk)\(\): .*)`),
	lineFrom("Assertion failed: "), lineFrom("double free or "), lineFrom("corrupted size vs."), lineFrom("*** stack smashing"),
	// Python
	newFormat(`  File "`, `(?s:.*)^  File "(?P<site>.+)", line (?P<site>\d+).*\n(?:[ \t].*\n)*(?P<message>\S.*)`),
	// Java and its kin, at the root of the chain of causes
	newFormat("Exception in thread", `(?s:.*)^(?:Exception in thread ".*?"|Caused by:) (?P<message>.*)`+
		`(?:\n(?:\s+at (?:java|jdk|kotlin|scala)\..*\n)*\s+at .*\((?P<site>.+:\d+)\))?`),
	// Node, for an Error, for any other thing thrown, and for a full heap
	newFormat("    at ", `(?s:.*)^(?P<message>\w*(?:Error|Exception)\b.*)\n(?s:.*?)^    at (?:.*\()?(?P<site>[^\s(]+:\d+):\d+`),
	newFormat("Node.js v", `^(?P<site>\S+:\d+)\n.*\n *\^\n+(?P<message>.+)`),
	lineFrom("FATAL ERROR: "),
	// .NET, OCaml, Ruby and Haskell
	lineFrom("Unhandled exception. "), lineFrom("Fatal error: exception "),
	newFormat(":in ", `^(?P<site>\S+:\d+):in .*?': (?P<message>.* \([\w:]+\))$`),
	newFormat("CallStack", `^(?P<message>.+)\nCallStack .*\n.* called at (?P<site>\S+?:\d+)`),
}

// crashFormat is one runtime's report. The clue is some text that it always has,
// which spares most logs the slower pattern.
type crashFormat struct {
	clue    string
	pattern func() *regexp.Regexp
}

func newFormat(clue, pattern string) crashFormat {
	return crashFormat{clue, sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?m)" + pattern) })}
}

// lineFrom is a report of one line, which starts with some text.
func lineFrom(start string) crashFormat {
	return newFormat(start, "^(?P<message>"+regexp.QuoteMeta(start)+".*)")
}

// exhaustion strikes wherever the program happens to be, so its site means nothing.
var exhaustion = regexp.MustCompile(`(?i)stack.?overflow|recursion|call stack|out.?of.?memory|MemoryError|KeyboardInterrupt`)

// FindCrash looks in standard error for the report of a runtime.
func FindCrash(stderr string) (crash Crash, found bool) {
	stderr = strings.ReplaceAll(stderr, "\r\n", "\n")
	for _, f := range crashFormats {
		if !strings.Contains(stderr, f.clue) {
			continue
		}
		match := f.pattern().FindStringSubmatch(stderr)
		if match == nil {
			continue
		}
		parts := make(map[string][]string)
		for i, name := range f.pattern().SubexpNames() {
			if text := strings.TrimSpace(match[i]); text != "" {
				parts[name] = append(parts[name], text)
			}
		}
		crash.Message = strings.Join(parts["message"], ": ")
		if site := parts["site"]; site != nil && !exhaustion.MatchString(crash.Message) {
			crash.Site = path.Base(strings.Join(site, ":"))
		}
		return crash, true
	}
	return Crash{}, false
}

// Cause returns what in standard error most likely explains a failure: a
// runtime's report, or else the last line that is not blank.
func Cause(stderr string) string {
	if crash, found := FindCrash(stderr); found {
		return crash.String()
	}
	stderr = strings.TrimSpace(stderr)
	return strings.TrimSpace(stderr[strings.LastIndexByte(stderr, '\n')+1:])
}

// panicStarts open the reports that give the cause first and a long stack after it.
var panicStarts = []string{"panic: ", "fatal error: ", "thread '", "Exception in thread ", "terminate called ", "SUMMARY: ", "FATAL ERROR: "}

func startsPanic(line string) bool {
	return slices.ContainsFunc(panicStarts, func(start string) bool { return strings.HasPrefix(line, start) })
}
