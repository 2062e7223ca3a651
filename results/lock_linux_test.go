package results

import (
	"os"
	"path/filepath"
	"testing"
)

// NFS refuses an exclusive lock on a file that is not open for writing. Linux
// shows how a file was opened in the permissions of its link under /proc.
func TestLockIsOpenForWriting(t *testing.T) {
	store := Store{must(filepath.EvalSymlinks(t.TempDir()))}
	w := must(store.Create(oneSeed("a", 1).Header))
	defer func() { check(t, w.Close()) }()
	for _, link := range must(filepath.Glob("/proc/self/fd/*")) {
		if target, _ := os.Readlink(link); target == filepath.Join(store.Dir, ".locks", "a.lock") {
			if mode := must(os.Lstat(link)).Mode(); mode&0o200 == 0 {
				t.Errorf("the lock is open as %v", mode)
			}
			return
		}
	}
	t.Error("no lock is open")
}
