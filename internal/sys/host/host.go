// Package host reports what the machine, and the scheduler or container around the process, allow.
package host

import (
	"cmp"
	"os"
	"runtime"
	"strconv"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// assumedMemory stands in where the system does not say.
const assumedMemory = 4 << 30

// Cores is the number of threads worth running. A Slurm task may see more cores than it was given.
func Cores() int {
	cores := runtime.GOMAXPROCS(0)
	if given := granted("SLURM_CPUS_ON_NODE"); given > 0 {
		return min(cores, int(given))
	}
	return cores
}

// Memory is the bytes that the process may use. Not every cluster holds a task to its share with a control group.
func Memory() int64 {
	megabytes := cmp.Or(granted("SLURM_MEM_PER_NODE"), granted("SLURM_MEM_PER_CPU")*granted("SLURM_CPUS_ON_NODE"))
	if megabytes > 0 {
		return min(installedMemory()>>20, megabytes) << 20
	}
	return installedMemory()
}

// installedMemory is the bytes that the machine has, or that the process's control group allows if fewer.
var installedMemory = sync.OnceValue(func() int64 {
	machine, _ := memlimit.FromSystem() // each is 0 where there is no answer
	group, _ := memlimit.FromCgroup()
	machine = cmp.Or(machine, assumedMemory)
	return int64(min(machine, cmp.Or(group, machine)))
})

// granted reads one of Slurm's variables, and is 0 outside a job.
func granted(variable string) int64 {
	n, _ := strconv.ParseUint(os.Getenv(variable), 10, 31)
	return int64(n)
}
