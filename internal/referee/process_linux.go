package referee

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const maxrssUnit = 1024

// Detached returns the attributes of a child that has a session and process
// group of its own. On Linux it gets onDeath when its parent's thread ends.
func Detached(onDeath syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: onDeath}
}

// adoptOrphans makes this process, not init, the parent of the bot's orphans,
// so that even a daemon stays among its descendants.
func adoptOrphans() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}

// descendants lists every process below this one.
func descendants(bot int) []process {
	self := os.Getpid()
	if _, err := os.Stat(fmt.Sprintf("/proc/%d/task/%d/children", self, self)); err != nil {
		return descendantsByPS(bot)
	}
	var found []process
	for queue := childrenOf(self); len(queue) > 0; queue = queue[1:] {
		var size, pages int64
		statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", queue[0]))
		_, _ = fmt.Sscan(string(statm), &size, &pages) // a process that has just gone counts as 0
		found = append(found, process{queue[0], pages * int64(os.Getpagesize())})
		queue = append(queue, childrenOf(queue[0])...)
	}
	return found
}

func childrenOf(pid int) []int {
	var children []int
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		list, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", pid, thread.Name()))
		for field := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(field); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}
