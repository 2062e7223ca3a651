package arena

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/lambdalifter/lifter/internal/bot/cores"
	"github.com/lambdalifter/lifter/results"
)

func thisHost() results.Host {
	return results.Host{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: cpuName(), Cores: cores.Granted()}
}

// coreSettings tells a bot that it was granted only some of the machine's cores.
// Go reads the first variable; OpenMP, NumPy and nproc read the second.
func coreSettings(granted int) []string {
	if granted >= runtime.NumCPU() {
		return nil
	}
	n := strconv.Itoa(granted)
	return []string{"GOMAXPROCS=" + n, "OMP_NUM_THREADS=" + cmp.Or(os.Getenv("OMP_NUM_THREADS"), n)}
}

var cpuModel = regexp.MustCompile(`(?m)^model name\s*:\s*(.*)$`)

// cpuName returns the processor's name, or "" where the system does not say.
func cpuName() string {
	if runtime.GOOS == "darwin" {
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return strings.TrimSpace(string(name))
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := cpuModel.FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return ""
}
