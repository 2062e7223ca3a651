package referee

import "syscall"

const maxrssUnit = 1

// Detached returns the attributes of a child that has a session and process
// group of its own. macOS has no signal for a parent's death.
func Detached(syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true}
}

func adoptOrphans() {}

func descendants(bot int) []process { return descendantsByPS(bot) }
