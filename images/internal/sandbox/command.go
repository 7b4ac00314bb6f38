package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

const (
	systemPath = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
	// reportedLines is how much of a failed command's output an error quotes.
	reportedLines = 30
)

// Command runs a program of the host in mount and PID namespaces of its own.
func Command(ctx context.Context, args ...string) *exec.Cmd {
	return isolated(ctx, []string{"--mount-proc"}, args)
}

func isolated(ctx context.Context, unshareFlags, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "unshare", slices.Concat([]string{"--pid", "--kill-child"}, unshareFlags, []string{"--"}, args)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	// The host's environment could change what maintainer scripts write.
	cmd.Env = []string{"PATH=" + systemPath, "LC_ALL=C.UTF-8", "DEBIAN_FRONTEND=noninteractive"}
	for _, name := range []string{"http_proxy", "https_proxy", "no_proxy"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}

// Run runs cmd. A failure names the step and quotes the end of the output.
func Run(step string, cmd *exec.Cmd) error {
	_, err := Output(step, cmd)
	return err
}

// Output is Run that also returns standard output and error, combined.
func Output(step string, cmd *exec.Cmd) (string, error) {
	output, err := cmd.CombinedOutput()
	if err != nil {
		lines := strings.Split(strings.TrimSpace(string(output)), "\n")
		return "", fmt.Errorf("%s: %w\n%s", step, err, strings.Join(lines[max(0, len(lines)-reportedLines):], "\n"))
	}
	return string(output), nil
}
