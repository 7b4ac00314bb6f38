// Package service expands the description of an OpenStack service into the standard list of steps:
// dependencies, database, configuration, Jobs, and then each component.
package service

import (
	"context"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=autoscaling,resources=horizontalpodautoscalers,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch

// Kinds lists the kinds that the standard steps make, followed by more, for a controller's Prunes.
func Kinds(more ...schema.GroupVersionKind) []schema.GroupVersionKind {
	return steps.Kinds(append(more, steps.JobKind)...)
}

// Descriptor says what is particular about one service resource.
type Descriptor struct {
	Service  catalog.Service
	Settings operator.Settings
	Resource engine.Resource
	Spec     commonv1.ServiceSpec
	Status   *commonv1.ServiceStatus

	Database commonv1.Database
	// DatabaseSection is the section for Database, if that is not "database".
	DatabaseSection string
	// MoreDatabases are on the same server, with the same login.
	MoreDatabases []commonv1.DatabaseName
	// Messaging, Coordination and Keystone are nil for a service that has no use for them.
	Coordination *commonv1.Coordination
	Messaging    *commonv1.Messaging
	Keystone     *commonv1.KeystoneAuth
	// OsloCache is set if the service caches more than tokens.
	OsloCache bool

	// Prepare are the service's own steps that the configuration waits for.
	Prepare []engine.Step
	// ConfigFile is the main file's name in workload.FilesDir.
	ConfigFile string
	// Configure adds the service's options to the standard ones. The user's are laid over both.
	Configure func(osloconf.File, Inputs)
	// Policy holds the access rules that differ from the service's own defaults. The user's are laid over them.
	Policy map[string]string
	// Files are further files for workload.FilesDir.
	Files map[string]string
	// Env and Mounts apply to all Jobs and components.
	Env    []corev1.EnvVar
	Mounts []workload.Mount

	// Jobs run in order, before any component rolls. The first creates the schema.
	Jobs []Job
	// Components are rolled side by side. The first is the API.
	Components []Component
	// Finish are the service's own steps that no standard step waits for.
	Finish []engine.Step
}

// Job is work that is done once for each image and database.
type Job struct {
	Name      string
	Condition string
	Command   []string
	Env       []corev1.EnvVar
	// Input, if set, returns whatever else should run the Job again when it changes. It is called after Prepare.
	Input func() any
}

// Migration is the Job that creates and updates the schema.
func Migration(command ...string) Job {
	return Job{Name: MigrationStep, Condition: DatabaseReady, Command: command}
}

// Component is a Deployment of the service.
type Component struct {
	Name      string
	Condition string
	commonv1.Server
	// Container is exposed through a Service if it has a port.
	Container corev1.Container
	Mounts    []workload.Mount
	SameNode  bool
	// Exclusive stops the old pod before the new one starts.
	Exclusive bool
	// Inputs rolls the component when it changes.
	Inputs any

	// Prepare are steps that this component alone waits for.
	Prepare []engine.Step
	// Complete, if set, adds to the pod just before it rolls.
	Complete func(context.Context, *engine.Pass, *workload.Component) error
	// Run, if set, rolls the pod out in place of a Deployment.
	Run func(context.Context, *engine.Pass) error
}

// WSGI describes an API that uWSGI serves.
type WSGI struct {
	// Module is the application, as in keystone.wsgi.api:application.
	Module string
	Port   int32
	// HealthPath answers without a token.
	HealthPath string
	// Threads is the number of requests that one worker serves at once. It must be 1 under eventlet.
	Threads int
	// Flags are further flags for uWSGI.
	Flags []string
}

// Component runs the application. The one named api gets the Service with the resource's own name.
func (w WSGI) Component(name, condition string, server commonv1.Server) Component {
	command := append([]string{
		"uwsgi", "--module", w.Module, "--http-socket", ":" + strconv.Itoa(int(w.Port)),
		"--processes", strconv.Itoa(int(server.Processes())), "--threads", strconv.Itoa(max(w.Threads, 1)),
		"--master", "--lazy-apps", "--need-app", "--enable-threads", "--single-interpreter",
		"--buffer-size", "65535", "--socket-timeout", "60",
		// uWSGI closes each connection. Without the header a client would reuse it, and lose that request.
		"--add-header", "Connection: close",
		// By default SIGTERM drops the requests that are in flight.
		"--die-on-term", "--hook-master-start", "unix_signal:15 gracefully_kill_them_all",
	}, w.Flags...)
	container := workload.Checked("", workload.HTTPCheck(w.Port, w.HealthPath), command...)
	return Component{Name: name, Condition: condition, Server: server, Container: workload.Serving(container, w.Port)}
}

// Path is the path in a pod of one of the service's files.
func Path(file string) string { return workload.FilesDir + "/" + file }
