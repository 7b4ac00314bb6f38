package service

import (
	_ "embed"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const drainFile, uploadsFile = "drain.py", "uploads.py"

var (
	//go:embed drain.py
	drainScript string
	//go:embed uploads.py
	uploadsScript string
)

// WSGI describes an API that uWSGI serves.
type WSGI struct {
	// Module is the application, as in keystone.wsgi.api:application.
	Module string
	Port   int32
	// HealthPath answers without a token.
	HealthPath string
	// Threads is the number of requests that one worker serves at once. It must be 1 under eventlet.
	Threads int
	// Streams is for one that takes uploads, which it gets as they arrive. Any other request is served when all of its body has come.
	Streams bool
	// Flags are further flags for uWSGI.
	Flags []string
}

// Component runs the application. The one named api gets the Service with the resource's own name.
func (w WSGI) Component(name, condition string, server commonv1.Server) Component {
	// Closing a connection with an unread body resets it, and the client would lose the 401 that has it renew its token.
	reading := []string{"--post-buffering", strconv.Itoa(1 << 20), "--limit-post", strconv.Itoa(64 << 20)}
	if w.Streams {
		reading, w.Module = []string{"--pythonpath", workload.FilesDir, "--env", "C5C3_UPLOADS_TO=" + w.Module}, "uploads:application()"
	}
	command := slices.Concat([]string{
		"uwsgi", "--module", w.Module,
		"--processes", strconv.Itoa(int(server.Processes())), "--threads", strconv.Itoa(max(w.Threads, 1)),
		"--master", "--lazy-apps", "--need-app", "--enable-threads", "--single-interpreter",
		"--buffer-size", "65535", "--socket-timeout", "60",
		// uWSGI closes each connection. Without the header a client would reuse it, and lose that request.
		"--add-header", "Connection: close",
		// By default SIGTERM drops the requests that are in flight.
		"--die-on-term", "--hook-master-start", "unix_signal:15 gracefully_kill_them_all",
	}, w.Flags, reading)
	container := workload.Serving(workload.Checked("", workload.HTTPCheck(w.Port, w.HealthPath), command...), w.Port)
	// The check queues behind the requests, and a busy pod that was taken out would turn slow answers into none.
	// A longer timeout would not help: the kubelet gives a TLS handshake ten seconds.
	container.ReadinessProbe.FailureThreshold = 30
	container.Lifecycle.PreStop = &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"python3", "-I", "-S", Path(drainFile), strconv.Itoa(int(w.Port))}}}
	return Component{Name: name, Condition: condition, Server: server, Container: container, wsgi: true, streams: w.Streams}
}
