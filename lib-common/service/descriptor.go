// Package service expands the description of an OpenStack service into the standard list of steps:
// dependencies, database, configuration, Jobs, and then each component.
package service

import (
	"context"
	"slices"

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

// Kinds lists the kinds that the standard steps make, followed by more, for a controller's Prunes.
func Kinds(more ...schema.GroupVersionKind) []schema.GroupVersionKind {
	return steps.Kinds(slices.Concat(more, exposureKinds(), []schema.GroupVersionKind{steps.JobKind})...)
}

// Descriptor says what is particular about one service resource.
type Descriptor struct {
	Service  catalog.Service
	Settings operator.Settings
	Resource engine.Resource
	Spec     commonv1.ServiceSpec
	Status   *commonv1.ServiceStatus

	// Database is left out by a service that has none in the catalog.
	Database commonv1.Database
	// DatabaseSection is the section for Database, if that is not "database".
	DatabaseSection string
	// MoreDatabases are on the same server, with the same login.
	MoreDatabases []commonv1.DatabaseName
	// OptionalDatabases counts those beside them that the service checks itself.
	OptionalDatabases int
	// These are nil for a service that has no use for them.
	Keys          *Keys
	Notifications *commonv1.Notifications
	Coordination  *commonv1.Coordination
	Messaging     *commonv1.Messaging
	Keystone      *commonv1.KeystoneAuth
	Prometheus    *commonv1.Prometheus

	// Prepare are the service's own steps that the configuration waits for.
	Prepare []engine.Step
	// ConfigFile is the main file's name in workload.FilesDir. Without one, the service reads spec.config itself.
	ConfigFile string
	// StockPath also mounts it in /etc/<service>, where every program of the service looks by itself.
	StockPath bool
	// Configure adds the service's options to the standard ones. The user's are laid over both.
	Configure func(osloconf.File, Inputs)
	// Policy holds the access rules that differ from the service's own defaults. The user's are laid over them.
	Policy map[string]string
	// Files are further files for workload.FilesDir.
	Files map[string]string
	// Derive, if set, adds those that follow from the inputs.
	Derive func(files map[string]string, in Inputs) error
	// Accesses open ports other than the components' own.
	Accesses []workload.Access
	// Env and Mounts apply to all Jobs and components.
	Env    []corev1.EnvVar
	Mounts []workload.Mount

	// Jobs run in order, before any component rolls. The first creates the schema.
	Jobs []Job
	// Upgrade is how the release changes.
	Upgrade Upgrade
	// Components are rolled side by side, but for their After. The first is the API, if there is one.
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
	// Seeds is set if it only adds data that pods can start without. In the first install they wait for no Job from this one on.
	Seeds bool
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
	// Container gets a Service and the certificate if it has a port.
	Container corev1.Container
	// Sidecars start before it, and stop after it.
	Sidecars []corev1.Container
	// Public marks a listener for users, as the API is.
	Public   bool
	Mounts   []workload.Mount
	SameNode bool
	// Exclusive stops the old pod before the new one starts.
	Exclusive bool
	// FirstProcess makes its program process 1, for a hook that signals it.
	FirstProcess bool
	// Inputs rolls the component when it changes.
	Inputs any

	// Optional components do not make the service unready.
	Optional bool
	// After names earlier components that roll first.
	After []string
	// Leads is set if it has to have a new release before any other does.
	Leads bool
	// StartsFirst makes it lead the first install, where slow work waits for it and the others would take its CPU.
	StartsFirst bool
	// Prepare are steps that this component alone waits for.
	Prepare []engine.Step
	// Complete, if set, adds to the pod just before it rolls.
	Complete func(context.Context, *engine.Pass, *workload.Component) error
	// Run, if set, rolls the pod out in place of a Deployment.
	Run func(context.Context, *engine.Pass) error

	wsgi, streams bool
}

// Worker is a component that takes its work from the broker, and is ready while it is connected there.
func Worker(name, condition string, server commonv1.Server, broker commonv1.Messaging, command ...string) Component {
	return Component{Name: name, Condition: condition, Server: server, Container: workload.Checked("", workload.ConnectedCheck(broker.Hosts...), command...)}
}

// Sole is a Worker of which there must never be two.
func Sole(name, condition string, pods commonv1.Pods, broker commonv1.Messaging, command ...string) Component {
	component := Worker(name, condition, commonv1.Server{Workload: commonv1.Workload{Pods: pods}}, broker, command...)
	component.Exclusive = true
	return component
}

// Leading returns the component with Leads set.
func (c Component) Leading() Component {
	c.Leads = true
	return c
}

func (c Component) isPublic() bool { return c.Public || c.Name == API }

// port is zero for a component that does not listen.
func (c Component) port() int32 {
	if len(c.Container.Ports) == 0 {
		return 0
	}
	return c.Container.Ports[0].ContainerPort
}

// Path is the path in a pod of one of the service's files.
func Path(file string) string { return workload.FilesDir + "/" + file }
