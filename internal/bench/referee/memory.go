package referee

import (
	"syscall"
	"time"
)

func residentBytes(processes []process) (total int64) {
	for _, p := range processes {
		total += p.resident
	}
	return total
}

// memoryOf returns the bytes that the processes hold together. Where the system
// can tell, a page that they share counts once.
func memoryOf(processes []process) int64 {
	var largest, total int64
	for _, p := range processes {
		largest = max(largest, p.resident)
		if len(processes) > 1 {
			total += p.proportionalBytes()
		}
	}
	return max(largest, total)
}

// updatePeak raises the peak to the memory of the processes. Their shares are
// read one after another, so a fork or an exit meanwhile counts some pages twice.
// A new peak must therefore hold on a second look, and one over the limit must
// last a moment longer.
func (c *contest) updatePeak(processes []process) {
	const settleTime = 30 * time.Millisecond
	if residentBytes(processes) <= c.peak {
		return
	}
	memory := memoryOf(processes)
	lookAgain := func() { memory = min(memory, memoryOf(c.family.members(c.cmd.Process.Pid))) }
	if len(processes) > 1 && memory > c.peak {
		if lookAgain(); memory > c.Memory {
			time.Sleep(settleTime)
			lookAgain()
		}
	}
	c.peak = max(c.peak, memory)
}

// peakMemory adds the kernel's own high-water mark, which misses no spike
// between samples. That mark starts from the parent's size, so it says nothing
// about a bot that stayed smaller than this process.
func (c *contest) peakMemory() int64 {
	var self syscall.Rusage
	child, ok := c.cmd.ProcessState.SysUsage().(*syscall.Rusage)
	if !ok || syscall.Getrusage(syscall.RUSAGE_SELF, &self) != nil || child.Maxrss <= self.Maxrss {
		return c.peak
	}
	return max(c.peak, maxrssUnit*int64(child.Maxrss)) //nolint:unconvert // 32 bits wide on some systems
}
