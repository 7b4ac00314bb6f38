package workload

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
)

// Peer is a client of a pod.
type Peer = networkingv1.NetworkPolicyPeer

// Access says who may connect to some ports.
type Access struct {
	Ports []int32
	// UDP opens them for that protocol too.
	UDP  bool
	From []Peer
	// Hypervisors lets agents in, and Anyone everybody.
	Hypervisors, Anyone bool
}

// Apps is the pods of these apps in the policy's namespace.
func Apps(apps ...string) Peer {
	return Peer{PodSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
		{Key: AppLabel, Operator: metav1.LabelSelectorOpIn, Values: apps},
	}}}
}

// In moves a peer to these namespaces, or to any if none is named.
func In(peer Peer, namespaces ...string) Peer {
	peer.NamespaceSelector = &metav1.LabelSelector{}
	if len(namespaces) > 0 {
		peer.NamespaceSelector.MatchExpressions = []metav1.LabelSelectorRequirement{{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: namespaces}}
	}
	return peer
}

// NetworkPolicy closes the pods with these labels to all but the given access.
func NetworkPolicy(name metav1.ObjectMeta, pods map[string]string, spec commonv1.NetworkPolicy, accesses ...Access) *networkingv1.NetworkPolicy {
	policy := &networkingv1.NetworkPolicy{ObjectMeta: name, Spec: networkingv1.NetworkPolicySpec{
		PodSelector: metav1.LabelSelector{MatchLabels: pods}, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
	}}
	for _, access := range accesses {
		var rule networkingv1.NetworkPolicyIngressRule
		for _, port := range access.Ports {
			rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(port))})
			if access.UDP {
				rule.Ports = append(rule.Ports, networkingv1.NetworkPolicyPort{Protocol: new(corev1.ProtocolUDP), Port: new(intstr.FromInt32(port))})
			}
		}
		// A rule without peers takes all.
		if open := access.Anyone || (access.Hypervisors && len(spec.HypervisorCIDRs) == 0); !open {
			rule.From = append(rule.From, access.From...)
			for i := 0; access.Hypervisors && i < len(spec.HypervisorCIDRs); i++ {
				rule.From = append(rule.From, Peer{IPBlock: &networkingv1.IPBlock{CIDR: string(spec.HypervisorCIDRs[i])}})
			}
			if len(rule.From) == 0 {
				continue
			}
		}
		policy.Spec.Ingress = append(policy.Spec.Ingress, rule)
	}
	if len(spec.ExtraPeers) > 0 {
		policy.Spec.Ingress = append(policy.Spec.Ingress, networkingv1.NetworkPolicyIngressRule{From: spec.ExtraPeers})
	}
	return policy
}
