package referee

import (
	"fmt"
	"os/exec"
	"strings"
)

// process is a live process.
type process struct {
	pid      int
	resident int64 // bytes, with all that it shares
	stopped  bool
}

// descendantsByPS lists the bot's process group and all that descend from it.
// It works on any Unix, but loses a process that has both left the group and
// been orphaned.
func descendantsByPS(bot int) []process {
	table, err := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "state=").Output()
	if err != nil {
		return nil
	}
	var found []process
	children := make(map[int][]process)
	for line := range strings.Lines(string(table)) {
		var p process
		var parent, group int
		var state string
		if _, err := fmt.Sscan(line, &p.pid, &parent, &group, &p.resident, &state); err != nil || state[0] == 'Z' {
			continue
		}
		p.resident, p.stopped = p.resident<<10, state[0] == 'T'
		if group == bot {
			found = append(found, p)
		} else {
			children[parent] = append(children[parent], p)
		}
	}
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i].pid]...)
	}
	return found
}
