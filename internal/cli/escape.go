package cli

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable returns text as one line that cannot steer a terminal. Control
// characters, marks that reorder a line and bytes that are not UTF-8 are spelled
// as Go would spell them, such as \n and \x1b.
func Printable(text string) string {
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		char := text[:size]
		if needsEscape(r) {
			char = strings.Trim(strconv.Quote(char), `"`)
		}
		out.WriteString(char)
		text = text[size:]
	}
	return out.String()
}

func needsEscape(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxASCII && (r == utf8.RuneError || unicode.Is(unicode.Bidi_Control, r))
}

// PrintableLines is Printable for text of several lines, such as a bot's
// standard error: it keeps line ends and tabs.
func PrintableLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		parts := strings.Split(line, "\t")
		for j, part := range parts {
			parts[j] = Printable(part)
		}
		lines[i] = strings.Join(parts, "\t")
	}
	return strings.Join(lines, "\n")
}

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "~", `\~`, "<", "&lt;", ">", "&gt;", "&", "&amp;",
)

// EscapeMarkdown returns text as one line that Markdown shows as it is.
func EscapeMarkdown(text string) string { return markdownEscapes.Replace(Printable(text)) }
