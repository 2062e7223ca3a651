package referee

import (
	"fmt"
	"os"
	"slices"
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

// family finds the bot's processes: all below this one, except the strangers.
type family struct {
	// strangers are children from before the bot, such as the background jobs of
	// a shell that replaced itself with this program.
	strangers []int
}

// newFamily makes this process, not init, the parent of the bot's orphans, so
// that even a daemon stays below it.
func newFamily() family {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	return family{strangers: childrenOf(os.Getpid())}
}

func (f family) members(bot int) []process {
	self := os.Getpid()
	if _, err := os.Stat(fmt.Sprintf("/proc/%d/task/%d/children", self, self)); err != nil {
		return descendantsByPS(bot)
	}
	var found []process
	queue := slices.DeleteFunc(childrenOf(self), func(pid int) bool { return slices.Contains(f.strangers, pid) })
	for ; len(queue) > 0; queue = queue[1:] {
		found = append(found, readProcess(queue[0]))
		queue = append(queue, childrenOf(queue[0])...)
	}
	return found
}

// readProcess gives a process that has just gone no memory.
func readProcess(pid int) process {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	resident, _ := sizeField(string(status), "VmRSS")
	return process{pid: pid, resident: resident, stopped: strings.Contains(string(status), "\nState:\tT")}
}

// proportionalBytes divides each resident page among the processes that share it.
// That is slow, since the kernel has to walk the page tables.
func (p process) proportionalBytes() int64 {
	rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", p.pid))
	if share, ok := sizeField(string(rollup), "Pss"); ok {
		return share
	}
	return readProcess(p.pid).resident // afresh, since it may have ended
}

// sizeField returns the bytes in a line such as "Pss:  299 kB".
func sizeField(text, name string) (int64, bool) {
	_, rest, _ := strings.Cut(text, "\n"+name+":")
	var kibibytes int64
	_, err := fmt.Sscan(rest, &kibibytes)
	return kibibytes << 10, err == nil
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
