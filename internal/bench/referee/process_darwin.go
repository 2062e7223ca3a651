package referee

import "syscall"

const maxrssUnit = 1

// Detached returns the attributes of a child that has a session and process
// group of its own. macOS has no signal for a parent's death.
func Detached(syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}

// family finds the bot's processes.
type family struct{}

func newFamily() family { return family{} }

func (family) members(bot int) []process { return descendantsByPS(bot) }

// proportionalBytes counts shared pages in full, as macOS gives no shares.
func (p process) proportionalBytes() int64 { return p.resident }
