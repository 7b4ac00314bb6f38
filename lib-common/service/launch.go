package service

import (
	_ "embed"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/workload"
)

const launchFile = "launch.py"

//go:embed launch.py
var launchScript string

// LaunchFiles are those that Launch needs. adjust is empty, or Python whose adjust(program), if any, runs first in each process.
func LaunchFiles(adjust string) map[string]string {
	files := map[string]string{launchFile: launchScript}
	if adjust != "" {
		files["adjust.py"] = adjust
	}
	return files
}

// Launch is the command for a Python program whose clients lack options: they then take internal endpoints, and trust the cloud's CA.
func Launch(program string, arguments ...string) []string {
	return append([]string{"python3", "-B", Path(launchFile), program}, arguments...)
}

// Started launches a program that keeps no connection open. It is ready once it has been through a method, given as module:Class.method.
func Started(name, method, program string, arguments ...string) corev1.Container {
	container := workload.Checked(name, workload.CommandCheck("test", "-e", "/tmp/"+program+".started"), Launch(program, arguments...)...)
	container.Env = []corev1.EnvVar{{Name: "C5C3_STARTED_BY", Value: method}}
	return container
}

// Launched is Launch for an API.
func (w WSGI) Launched() WSGI {
	w.Flags = append([]string{"--pythonpath", workload.FilesDir, "--env", "C5C3_APPLICATION=" + w.Module}, w.Flags...)
	w.Module = "launch:application()"
	return w
}
