package v1alpha1

// ExternalPool is the pool, and so the availability zone, of the hosts of an OpenStackDataPlane.
const ExternalPool PoolName = "external"

// HostRole says which agents a host outside Kubernetes runs.
// +kubebuilder:validation:Enum=compute;gateway
type HostRole string

// The roles.
const (
	// RoleCompute runs servers.
	RoleCompute HostRole = "compute"
	// RoleGateway connects routers to the provider networks.
	RoleGateway HostRole = "gateway"
)

// HostState is how far a host outside Kubernetes is: Pending, Configuring, Configured, Failed or Leaving.
type HostState string

// The states.
const (
	HostPending     HostState = "Pending"
	HostConfiguring HostState = "Configuring"
	HostConfigured  HostState = "Configured"
	HostFailed      HostState = "Failed"
	HostLeaving     HostState = "Leaving"
)

// ExternalHost is what Nova and OVN know of a host outside Kubernetes.
type ExternalHost struct {
	// Name is its name in Nova and OVN, which no other hypervisor of the cloud may have.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`
	Name string `json:"name"`

	// Address is its IP address for tunnels, migrations and consoles.
	// +kubebuilder:validation:MaxLength=45
	// +kubebuilder:validation:XValidation:rule="isIP(self)",message="must be an IP address"
	Address string `json:"address"`

	// Role is compute or gateway.
	// +kubebuilder:default=compute
	// +optional
	Role HostRole `json:"role,omitempty"`

	// Cordoned has Nova disable the host and move its servers away.
	// +optional
	Cordoned bool `json:"cordoned,omitempty"`
}
