package sim

import "bytes"

// cutLine splits off the first line, which LF, CRLF or a lone CR ends.
func cutLine(text []byte) (line, rest []byte) {
	for i, b := range text {
		if b == '\r' && i+1 < len(text) && text[i+1] == '\n' {
			return text[:i], text[i+2:]
		}
		if b == '\n' || b == '\r' {
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

// isRow reports whether line spells nothing but cells.
func isRow(line []byte) bool {
	for _, b := range line {
		if cellOf[b] == notACell {
			return false
		}
	}
	return true
}

// isSetting tells the first setting from a grid row, which may hold a mistyped
// cell. A setting starts with a word that no cells spell. Directly under the
// grid it must also be a known keyword, or a word and a value free of cell symbols.
func isSetting(line []byte, afterGap bool) bool {
	line = bytes.TrimSpace(line)
	word := leadingWord(line)
	if isRow(word) {
		return false
	}
	if afterGap || isKeyword(string(word)) {
		return true
	}
	return len(word) > 2 && len(word) < len(line) && !bytes.ContainsAny(line, `#*\@!`) && line[len(word)] != '.'
}

func leadingWord(line []byte) []byte {
	for i, b := range line {
		if b|0x20 < 'a' || b|0x20 > 'z' {
			return line[:i]
		}
	}
	return line
}
