package arena

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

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
