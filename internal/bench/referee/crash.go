package referee

import (
	"path"
	"regexp"
	"slices"
	"strings"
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
var crashFormats = compileLines(
	// Rust, since 1.73 and before
	`^thread '.*panicked at (?P<site>\S+:\d+):\d+:\n(?P<message>.*)`,
	`^thread '.*panicked at '(?P<message>.*?)(?:\n(?s:.*?))?', (?P<site>\S+:\d+):\d+$`,
	`^(?P<message>fatal runtime error: .*|memory allocation of \d+ bytes failed)`,
	// Go, whose site is the first frame of a function outside the runtime
	`^(?P<message>(?:panic|fatal error): .*)(?s:.*?)^(?:main|\S+/[^\s/]+)\.\S+\(.*\)\n\t(?P<site>.+\.go:\d+)`,
	`^(?P<message>(?:panic|fatal error): .*)`,
	// C and C++
	`^SUMMARY: (?P<message>\w+Sanitizer: .*)`,
	`^(?P<message>terminate called .*)(?:\n +what\(\): +(?P<message>.*))?`,
	`(?P<site>[^\s:]+:\d+): .*(?P<message>Assertion .* failed)`,
	`^(?P<message>Assertion failed: .*|(?:free|malloc|realloc|munmap_chunk)\(\): .*|double free .*|corrupted .*|\*\*\* .* detected \*\*\*)`,
	// Python
	`(?s:.*)^  File "(?P<site>.+)", line (?P<site>\d+).*\n(?:[ \t].*\n)*(?P<message>\S.*)`,
	// Java and its kin, at the root of the chain of causes
	`(?s:.*)^(?:Exception in thread ".*?"|Caused by:) (?P<message>.*)(?:\n(?:\s+at (?:java|jdk|kotlin|scala)\..*\n)*\s+at .*\((?P<site>.+:\d+)\))?`,
	// Node, for an Error, for a full heap, and for any other thing thrown
	`(?s:.*)^(?P<message>\w*(?:Error|Exception)\b.*)\n(?s:.*?)^    at (?:.*\()?(?P<site>[^\s(]+:\d+):\d+`,
	`^(?P<message>FATAL ERROR: .*)`,
	`^(?P<site>\S+:\d+)\n.*\n *\^\n+(?P<message>.+)(?s:.*)^Node\.js v`,
	// .NET, OCaml, Ruby and Haskell
	`^(?:Unhandled exception\.|Fatal error: exception) (?P<message>.*)`,
	`^(?P<site>\S+:\d+):in .*?': (?P<message>.* \([\w:]+\))$`,
	`^(?P<message>.+)\nCallStack .*\n.* called at (?P<site>\S+?:\d+)`,
)

func compileLines(patterns ...string) (compiled []*regexp.Regexp) {
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile("(?m)"+pattern))
	}
	return compiled
}

// exhaustion strikes wherever the program happens to be, so its site means nothing.
var exhaustion = regexp.MustCompile(`(?i)stack.?overflow|recursion|call stack|out.?of.?memory|MemoryError|KeyboardInterrupt`)

// FindCrash looks in standard error for the report of a runtime.
func FindCrash(stderr string) (crash Crash, found bool) {
	stderr = strings.ReplaceAll(stderr, "\r\n", "\n")
	for _, format := range crashFormats {
		match := format.FindStringSubmatch(stderr)
		if match == nil {
			continue
		}
		parts := make(map[string][]string)
		for i, name := range format.SubexpNames() {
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
