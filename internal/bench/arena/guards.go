package arena

import (
	"context"
	"fmt"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

// lostAfter is the silence after which a worker that had started is lost.
const lostAfter = 2 * time.Minute

// watchdog calls giveUp if the heartbeat stops for lostAfter. Before the first
// beat it waits without limit, as the job may be queued. It counts its own ticks,
// so the time for which the bench is suspended does not count.
func watchdog(ctx context.Context, giveUp func()) (heard func()) {
	var ticksLeft atomic.Int64
	go func() {
		for ticks := time.Tick(time.Second); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				if ticksLeft.Add(-1) == 0 {
					giveUp()
				}
			}
		}
	}()
	return func() { ticksLeft.Store(int64(lostAfter / time.Second)) }
}

// guardGroup has SIGTERM sent to a process group if this process dies, even by
// kill -9, before it calls release. The kernel would signal only the group's first
// process, and an srun behind a wrapper script would keep its job.
//
// The guard is a shell that waits on a pipe. If it cannot start, the job goes on
// without it.
func guardGroup(group int) (release func()) {
	guard := exec.Command("/bin/sh", "-c", `read -r _ || kill -s TERM -- "-$0"`, strconv.Itoa(group))
	guard.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := guard.StdinPipe()
	if err != nil || guard.Start() != nil {
		return func() {}
	}
	return func() {
		fmt.Fprintln(pipe)
		_ = guard.Wait()
	}
}
