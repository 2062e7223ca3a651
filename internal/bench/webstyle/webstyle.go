// Package webstyle holds the colours and type that the replay page and the
// report share, in light and dark as the reader's system prefers.
package webstyle

import _ "embed"

// CSS is the style sheet on which each page builds its own.
//
//go:embed base.css
var CSS string
