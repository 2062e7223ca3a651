package arena

import (
	"encoding/json"
	"io"
	"time"

	"github.com/lambdalifter/lifter/heuristic"
	"github.com/lambdalifter/lifter/internal/bench/referee"
	"github.com/lambdalifter/lifter/results"
)

// The bench writes one job to a worker's stdin and closes it. The worker writes
// messages, one a line: empty ones as a heartbeat, then a report or an error.
// The heartbeat is also how the worker learns that nobody listens any more.
// A launcher may put a label before each line, and break or cut long lines to do
// so. A long message therefore travels in parts, each a short message.
const (
	protocol = 1
	// marker starts each message, to tell it from a launcher's own chatter.
	marker = `{"lifter_worker":`
	// maxMessage holds the largest map with every cell escaped.
	maxMessage = 96 << 20
	// maxPart is the most bytes of a message on one line. Base64 adds a third.
	maxPart = 600

	localHeartbeat  = 50 * time.Millisecond
	remoteHeartbeat = 500 * time.Millisecond
)

type job struct {
	Protocol int `json:"lifter_job"`
	// Build is set when the job goes through a launcher.
	Build *build `json:"build,omitempty"`
	referee.Match
	// BuiltIn, if set, are weights for the worker's own bot, and Argv its flags.
	BuiltIn *heuristic.Weights `json:"built_in,omitempty"`
	// Command is the bot's as the user wrote it, for finding its files.
	Command string `json:"command,omitempty"`
	// Dir is where the bot runs, if the worker's machine has that folder.
	Dir string `json:"dir"`
	// NeedsDir says that the same command would be another bot in any other folder.
	NeedsDir bool `json:"needs_dir,omitempty"`
}

type message struct {
	Protocol int     `json:"lifter_worker"`
	Report   *report `json:"report,omitempty"`
	// Error is a failure that another attempt would not cure.
	Error string `json:"error,omitempty"`
	// Part is the bytes of a longer message from Offset on.
	Part   []byte `json:"part,omitempty"`
	Offset int    `json:"offset,omitempty"`
}

// report is what a worker knows of a case.
type report struct {
	referee.Report
	// Host and BotHash describe a launched worker's machine, and the bot's files there.
	Host    results.Host `json:"host,omitzero"`
	BotHash string       `json:"bot_hash,omitempty"`
}

// send writes a message on one line, or in parts.
func send(w io.Writer, m message) error {
	m.Protocol = protocol
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	if text = append(text, '\n'); len(text) <= maxPart {
		_, err = w.Write(text)
		return err
	}
	lines := json.NewEncoder(w)
	for offset := 0; offset < len(text) && err == nil; offset += maxPart {
		err = lines.Encode(message{Protocol: protocol, Part: text[offset:min(offset+maxPart, len(text))], Offset: offset})
	}
	return err
}
