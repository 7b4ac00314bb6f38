package v1alpha1

import (
	"net"
	"strconv"
	"strings"
)

// Expose gives APIs an address outside the cluster. Without gateway or loadBalancer it uses an Ingress.
// +kubebuilder:validation:XValidation:rule="has(self.domain) != has(self.host)",message="set exactly one of domain and host"
// +kubebuilder:validation:XValidation:rule="[has(self.ingress), has(self.gateway), has(self.loadBalancer)].filter(x, x).size() <= 1",message="set at most one of ingress, gateway and loadBalancer"
// +kubebuilder:validation:XValidation:rule="!has(self.host) || (has(self.loadBalancer) && !has(self.port))",message="on one host the APIs differ by their own ports, so host needs loadBalancer and no port"
type Expose struct {
	// Domain gives each API the host name `<service>.<domain>`, and Nova's consoles `nova-console-proxy.<domain>`.
	// +kubebuilder:validation:MaxLength=200
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$`
	// +optional
	Domain string `json:"domain,omitempty"`

	// Host is one name or IP address for all APIs, each on its usual port. Their LoadBalancers have to share an address.
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="isIP(self) || !format.dns1123Subdomain().validate(self).hasValue()",message="must be a host name or an IP address"
	// +optional
	Host string `json:"host,omitempty"`

	// Port is the one that clients connect to. The default is 443, or 80 without TLS.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=65535
	// +optional
	Port int32 `json:"port,omitempty"`

	// CertSecretRef holds `tls.crt` and `tls.key` for the public names. A Gateway's listener has to name it too.
	// +optional
	CertSecretRef *SecretRef `json:"certSecretRef,omitempty"`

	// Annotations go on each Ingress, HTTPRoute or LoadBalancer Service.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`

	// Ingress makes an Ingress for each API.
	// +optional
	Ingress *Ingress `json:"ingress,omitempty"`

	// Gateway attaches an HTTPRoute for each API to this Gateway, with a BackendTLSPolicy if the pods use TLS.
	// +optional
	Gateway *Gateway `json:"gateway,omitempty"`

	// LoadBalancer makes a Service of that type for each API. The pods then serve the public certificate themselves.
	// +optional
	LoadBalancer *LoadBalancer `json:"loadBalancer,omitempty"`
}

// Ingress chooses an ingress controller.
type Ingress struct {
	// ClassName is the cluster's default unless set.
	// +optional
	ClassName ObjectName `json:"className,omitempty"`
}

// Gateway names a Gateway of the Gateway API.
type Gateway struct {
	ObjectRef `json:",inline"`

	// SectionName picks one of its listeners.
	// +optional
	SectionName ObjectName `json:"sectionName,omitempty"`
}

// LoadBalancer holds the settings of a LoadBalancer Service.
type LoadBalancer struct {
	// SourceRanges limits who may connect.
	// +kubebuilder:validation:MaxItems=64
	// +optional
	SourceRanges []CIDR `json:"sourceRanges,omitempty"`
}

// WebAddress is where clients find one listener.
// +kubebuilder:object:generate=false
type WebAddress struct {
	Host   string
	Port   int32
	Secure bool
}

// Address places the listener with this name and port. podTLS says whether its pods use TLS.
func (e Expose) Address(name string, port int32, podTLS bool) WebAddress {
	const httpPort, httpsPort = 80, 443
	// A proxy may add TLS in front of pods that have none.
	secure := podTLS || (e.LoadBalancer == nil && (e.CertSecretRef != nil || e.Port == httpsPort))
	switch {
	case e.Host != "":
		return WebAddress{e.Host, port, secure}
	case e.Port != 0:
		port = e.Port
	case secure:
		port = httpsPort
	default:
		port = httpPort
	}
	return WebAddress{name + "." + e.Domain, port, secure}
}

// URL leaves out the scheme's own port.
func (a WebAddress) URL() string {
	scheme, usual := "http://", ":80"
	if a.Secure {
		scheme, usual = "https://", ":443"
	}
	return scheme + strings.TrimSuffix(net.JoinHostPort(a.Host, strconv.Itoa(int(a.Port))), usual)
}
