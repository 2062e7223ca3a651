// Package cores tells how many processors this process may keep busy. Go's own
// figure can be too high: it rounds a container's limit up to two, and it does
// not know of a Slurm grant that the cluster leaves unenforced.
package cores

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

const unlimited = math.MaxInt

// Granted returns the least of GOMAXPROCS, the CPU quota of this process's
// control groups, and the CPUs that Slurm gave to its task.
func Granted() int {
	return min(runtime.GOMAXPROCS(0), cgroupQuota(os.DirFS("/")), slurmGrant())
}

func slurmGrant() int {
	// The first is set only for a job that asked for a number.
	n, err := strconv.Atoi(cmp.Or(os.Getenv("SLURM_CPUS_PER_TASK"), os.Getenv("SLURM_CPUS_ON_NODE")))
	if err != nil || n < 1 {
		return unlimited
	}
	return n
}

// cgroupQuota returns the tightest quota on the process's group or any above it,
// rounded up. A container may see its own group as the top one.
func cgroupQuota(root fs.FS) int {
	read := func(name ...string) string {
		text, _ := fs.ReadFile(root, path.Join(name...)) // a missing file sets no limit
		return string(text)
	}
	least := unlimited
	for line := range strings.Lines(read("proc/self/cgroup")) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 {
			continue
		}
		controllers := fields[1]
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			if controllers == "" { // cgroup version 2
				least = min(least, parseQuota(read("sys/fs/cgroup", group, "cpu.max")))
			} else if slices.Contains(strings.Split(controllers, ","), "cpu") {
				dir := path.Join("sys/fs/cgroup/cpu", group)
				least = min(least, parseQuota(read(dir, "cpu.cfs_quota_us")+read(dir, "cpu.cfs_period_us")))
			}
			if group == "/" {
				break
			}
		}
	}
	return least
}

// parseQuota reads the CPU time that a group may use, then the period that it is for.
func parseQuota(text string) int {
	var quota, period int
	if _, err := fmt.Sscan(text, &quota, &period); err != nil || quota < 1 || period < 1 {
		return unlimited
	}
	return (quota-1)/period + 1
}
