package cores

import (
	"runtime"
	"testing"
	"testing/fstest"
)

func TestCgroupQuota(t *testing.T) {
	const v1, v2 = "3:cpuset:/\n2:cpu,cpuacct:/a/b\n", "0::/a/b\n"
	for name, c := range map[string]struct {
		groups string
		files  map[string]string
		want   int
	}{
		"no groups":           {"", nil, unlimited},
		"no quota":            {v2, map[string]string{"a/b/cpu.max": "max 100000\n"}, unlimited},
		"one CPU":             {v2, map[string]string{"a/b/cpu.max": "100000 100000\n"}, 1},
		"a part of one":       {v2, map[string]string{"cpu.max": "20000 100000\n"}, 1},
		"a tighter parent":    {v2, map[string]string{"a/b/cpu.max": "800000 100000\n", "a/cpu.max": "250000 100000\n"}, 3},
		"version 1":           {v1, map[string]string{"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1},
		"version 1, no quota": {v1, map[string]string{"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, unlimited},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for file, text := range c.files {
			root["sys/fs/cgroup/"+file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := cgroupQuota(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestSlurmGrant(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for _, c := range []struct{ perTask, onNode string }{{"1", "64"}, {"", "1"}} {
		t.Setenv("SLURM_CPUS_PER_TASK", c.perTask)
		t.Setenv("SLURM_CPUS_ON_NODE", c.onNode)
		if got := Granted(); got != 1 {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
