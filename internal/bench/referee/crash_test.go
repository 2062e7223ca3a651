package referee

import (
	"strings"
	"testing"
)

func TestCauseReadsEachRuntime(t *testing.T) {
	for stderr, want := range map[string]string{
		"\nthread 'main' (236) panicked at src/a.rs:12:5:\nindex out of bounds\nnote: run with `RUST_BACKTRACE=1`\n":                                            "index out of bounds (a.rs:12)",
		"thread 'w' panicked at 'no lift', src/a.rs:7:5\nnote: run with\n":                                                                                      "no lift (a.rs:7)",
		"thread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n":                                                                         "fatal runtime error: stack overflow",
		"panic: boo\n\ngoroutine 1 [running]:\npanic({0x1, 0x2})\n\t/go/panic.go:7 +0x1\nmain.(*T).f(0x1, 0x2)\n\t/b/main.go:9 +0x1\nmain.main()\n\t/b/x.go:3":  "panic: boo (main.go:9)",
		"fatal error: stack overflow\n\nmain.f(0x1)\n\t/b/main.go:9\n":                                                                                          "fatal error: stack overflow",
		"terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::at\nAborted\n":                                                  "terminate called after throwing an instance of 'std::out_of_range': vector::at",
		"bot: a.cc:3: int main(int, char**): Assertion `c<2' failed.\nAborted\n":                                                                                "Assertion `c<2' failed (a.cc:3)",
		"free(): invalid pointer\nAborted\n":                                                                                                                    "free(): invalid pointer",
		"Traceback (most recent call last):\n  File \"/b/bot.py\", line 9, in <module>\n    f()\n  File \"/b/bot.py\", line 4, in f\n    x\nValueError: a\nb\n": "ValueError: a (bot.py:4)",
		"Exception in thread \"main\" java.lang.Error: x\n\tat A.f(A.java:3)\nCaused by: B: y\n\tat java.base/L.get(L.java:1)\n\tat A.g(A.java:8)\n":            "B: y (A.java:8)",
		"/b/a.js:1\nnull.x\n     ^\n\nTypeError: Cannot read\n    at f (/b/a.js:1:28)\n    at node:internal/main:28:49\n\nNode.js v20.20.2\n":                   "TypeError: Cannot read (a.js:1)",
		"\r\n/b/c.js:1\r\nthrow \"boo\"\r\n^\r\nboo\r\n(Use `node --trace-uncaught ...`)\r\n\r\nNode.js v20.20.2\r\n":                                           "boo (c.js:1)",
		"bot.rb:2:in 'Integer#/': divided by 0 (ZeroDivisionError)\n\tfrom bot.rb:5:in '<main>'\n":                                                              "divided by 0 (ZeroDivisionError) (bot.rb:2)",
		"bot: no lift\nCallStack (from HasCallStack):\n  error, called at Main.hs:4:8 in main:Main\n":                                                           "bot: no lift (Main.hs:4)",
		"first\n last \n\n": "last",
		"":                  "",
	} {
		if got := Cause(stderr); got != want {
			t.Errorf("%q: got %q, want %q", stderr, got, want)
		}
	}
}

func FuzzCause(f *testing.F) {
	f.Add("thread 'main' panicked at a.rs:1:2:\nboo\n")
	f.Add("  File \"a\", line 1\nE\n    at b:1:2\n")
	f.Fuzz(func(t *testing.T, stderr string) {
		if cause := Cause(stderr); strings.Contains(cause, "\n") {
			t.Errorf("the cause %q is not one line", cause)
		}
	})
}
