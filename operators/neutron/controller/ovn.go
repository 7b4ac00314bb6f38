package controller

import (
	"cmp"
	"context"
	"net"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// connectToOVN reads from both databases. Neutron would hang at its start without them, and say little.
func (n *network) connectToOVN(ctx context.Context, p *engine.Pass) error {
	if err := n.findOVN(ctx, p); err != nil {
		return err
	}
	if err := n.readCertificate(ctx, p); err != nil {
		return err
	}
	for _, db := range []struct{ remotes, name, table string }{
		{n.northbound, "OVN_Northbound", "NB_Global"}, {n.southbound, "OVN_Southbound", "SB_Global"},
	} {
		server := probe.OVSDB{Remotes: db.remotes, Chain: n.certificate.Chain, Key: n.certificate.Key, CA: n.certificate.CA}
		rows, err := n.Settings.Probes.Transact(ctx, server, db.name, probe.Select(db.table, "_uuid"))
		if err != nil {
			p.RecheckAfter(probe.WhileWaiting)
			return engine.Waiting("OVNUnreachable", "%s does not answer: %v", db.name, err)
		}
		if len(rows) == 0 {
			p.RecheckAfter(probe.WhileWaiting)
			return engine.Waiting("OVNUnreachable", "%s is empty: ovn-northd has not started", db.name)
		}
	}
	p.RecheckAfter(probe.WhileHealthy)
	return nil
}

func (n *network) readCertificate(ctx context.Context, p *engine.Pass) (err error) {
	const field = "spec.ovn.certSecretRef"
	ref := n.spec.OVN.CertSecretRef
	switch needed := strings.Contains(","+n.northbound+","+n.southbound, ",ssl:"); {
	case !needed && ref != nil:
		p.Ignore(field, "OVN's databases have no TLS")
	case needed && ref == nil:
		return engine.Blocked(engine.ReasonInvalidSpec, "OVN's databases take only clients with a certificate: set %s", field)
	case needed:
		if n.certificate, err = steps.ReadCertificate(ctx, p, field, ref.Name, steps.CAKey); err != nil {
			return err
		}
		for name, text := range n.certificate.Data() {
			n.Files["ovn-"+name] = text
		}
	}
	return nil
}

// certificateOptions name the files, whose paths have this prefix, for one of the databases.
func (n *network) certificateOptions(database, prefix string) osloconf.Options {
	if n.certificate.Leaf == nil {
		return nil
	}
	option := "ovn_" + database
	return osloconf.Options{
		option + "_private_key": prefix + corev1.TLSPrivateKeyKey, option + "_certificate": prefix + corev1.TLSCertKey, option + "_ca_cert": prefix + steps.CAKey,
	}
}

func (n *network) findOVN(ctx context.Context, p *engine.Pass) error {
	ovn, namespace := n.spec.OVN, n.Resource.GetNamespace()
	if ovn.NBConnection != "" {
		if ovn.ClusterRef != nil {
			p.Ignore("spec.ovn.clusterRef", "nbConnection and sbConnection are given")
		}
		n.northbound = qualify(string(ovn.NBConnection), namespace, n.Settings.ClusterDomain)
		n.southbound = qualify(string(ovn.SBConnection), namespace, n.Settings.ClusterDomain)
		return nil
	}

	cluster := &unstructured.Unstructured{}
	cluster.SetGroupVersionKind(catalog.OVN.GroupVersionKind())
	cluster.SetNamespace(cmp.Or(string(ovn.ClusterRef.Namespace), namespace))
	cluster.SetName(string(ovn.ClusterRef.Name))
	if err := p.Read(ctx, cluster); apierrors.IsNotFound(err) {
		return engine.Waiting("DependencyMissing", "OVNCluster %s, named by spec.ovn.clusterRef, does not exist", ovn.ClusterRef.Name)
	} else if err != nil {
		return err
	}
	endpoints, _, _ := unstructured.NestedStringMap(cluster.Object, "status", "endpoints")
	if n.northbound, n.southbound = endpoints["northbound"], endpoints["southbound"]; n.northbound == "" || n.southbound == "" {
		return engine.Waiting("DependencyNotReady", "OVNCluster %s has no endpoints yet", ovn.ClusterRef.Name)
	}
	return nil
}

// qualify completes the names of Services, since OVN's resolver ignores search domains.
func qualify(remotes, namespace, clusterDomain string) string {
	members := strings.Split(remotes, ",")
	for i, member := range members {
		scheme, address, _ := strings.Cut(member, ":")
		host, port, err := net.SplitHostPort(address)
		if err != nil || net.ParseIP(host) != nil || strings.HasSuffix(host, ".") {
			continue
		}
		switch dots := strings.Count(host, "."); {
		case strings.HasSuffix(host, ".svc"):
			host += "." + clusterDomain
		case dots == 0:
			host += "." + namespace + ".svc." + clusterDomain
		case dots == 1:
			host += ".svc." + clusterDomain
		}
		members[i] = scheme + ":" + host + ":" + port
	}
	return strings.Join(members, ",")
}
