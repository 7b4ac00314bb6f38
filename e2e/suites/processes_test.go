//go:build e2e

package suites

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// noZombiesPileUp allows for those of a few checks that timed out. A check that leaves one each time leaves hundreds.
func noZombiesPileUp(t *testing.T) {
	zombies := map[string]int{}
	for line := range strings.Lines(run(t, "ps", "-e", "-o", "state=,ppid=,comm=")) {
		if strings.HasPrefix(line, "Z") {
			zombies[line]++
		}
	}
	for process, count := range zombies {
		assert.Less(t, count, 20, process)
	}
}

// firstProcess finds, in /proc/*/status, the name and the blocked and caught signals of a container's process 1.
var firstProcess = regexp.MustCompile(`Name:\t(.*)\nNSpid:.*\d\t1\nSigBlk:\t(\w+)\nSigCgt:\t(\w+)`)

// containersHearSIGTERM looks for pods that would sit out their grace period. It outwaits running Jobs.
func containersHearSIGTERM(t *testing.T) {
	// Nova's guard has a grace of one second, and HAProxy is stopped by its hook.
	excused := map[string]bool{"sleep": true, "haproxy": true}
	eventually(t, time.Minute, func(context.Context) (deaf error) {
		// Without the pipe, a process that ends meanwhile would fail the command.
		status := run(t, "bash", "-c", `cat /proc/[0-9]*/status | grep -E '^(Name|NSpid|SigBlk|SigCgt):'`)
		processes := firstProcess.FindAllStringSubmatch(status, -1)
		if len(processes) == 0 {
			return errors.New("no container is visible")
		}
		for _, process := range processes {
			blocked, blockedErr := strconv.ParseUint(process[2], 16, 64)
			caught, caughtErr := strconv.ParseUint(process[3], 16, 64)
			deaf = errors.Join(deaf, blockedErr, caughtErr)
			if (blocked|caught)&(1<<(syscall.SIGTERM-1)) == 0 && !excused[process[1]] {
				deaf = errors.Join(deaf, fmt.Errorf("%s ignores SIGTERM as process 1", process[1]))
			}
		}
		return deaf
	})
}
