package v1alpha1

import commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"

// CyborgSpec is the desired state of Cyborg.
type CyborgSpec struct {
	commonv1.ServiceSpec `json:",inline"`

	// API serves requests.
	// +optional
	API commonv1.Server `json:"api,omitzero"`

	// Conductor records devices, and reports them to Placement.
	// +optional
	Conductor commonv1.Workload `json:"conductor,omitzero"`

	// Compute is the agent that finds them on each hypervisor.
	// +kubebuilder:default={}
	// +optional
	Compute Compute `json:"compute,omitzero"`

	// Hypervisors says where it runs.
	// +optional
	Hypervisors commonv1.Hypervisors `json:"hypervisors,omitzero"`

	// Database holds the service's records.
	Database commonv1.Database `json:"database"`

	// Messaging is the broker.
	Messaging commonv1.Messaging `json:"messaging"`

	// Keystone validates the tokens of requests. Cyborg calls other services with the same login.
	Keystone commonv1.KeystoneAuth `json:"keystone"`
}

// Compute is the agent on each hypervisor.
type Compute struct {
	// Drivers are Cyborg's. pci_driver reports the devices in the option `pci.passthrough_whitelist`, and fake_driver one that does not exist.
	// +kubebuilder:default={pci_driver}
	// +listType=set
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=fake_driver;huawei_ascend_driver;inspur_fpga_driver;inspur_nvme_ssd_driver;intel_fpga_driver;intel_nic_driver;intel_qat_driver;nvidia_gpu_driver;nvmf_spdk_driver;pci_driver;xilinx_fpga_driver
	// +optional
	Drivers []string `json:"drivers,omitempty"`

	commonv1.Pods `json:",inline"`
}
