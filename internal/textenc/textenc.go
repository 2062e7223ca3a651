// Package textenc undoes the encodings in which editors save plain text. It
// serves the readers that the bot links, which use only the standard library.
package textenc

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

// Decode returns text as UTF-8 without a byte order mark. UTF-16 is recognised
// by its mark; characters beyond its basic plane are replaced.
func Decode(text []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(text, []byte{0xFF, 0xFE}):
		order = binary.LittleEndian
	case bytes.HasPrefix(text, []byte{0xFE, 0xFF}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(text, []byte("\uFEFF"))
	}
	out := make([]byte, 0, len(text)/2)
	for i := 2; i+1 < len(text); i += 2 {
		out = utf8.AppendRune(out, rune(order.Uint16(text[i:])))
	}
	return out
}
