package controller

import (
	"cmp"
	"context"
	"net"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/probe"
)

// connectToOVN reads from both databases. Neutron would hang at its start without them, and say little.
func (n *network) connectToOVN(ctx context.Context, p *engine.Pass) error {
	if err := n.findOVN(ctx, p); err != nil {
		return err
	}
	for _, db := range []struct{ remotes, name, table string }{
		{n.northbound, "OVN_Northbound", "NB_Global"}, {n.southbound, "OVN_Southbound", "SB_Global"},
	} {
		rows, err := n.Settings.Probes.OVSDBColumn(ctx, db.remotes, db.name, db.table, "_uuid")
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
		host, port, err := net.SplitHostPort(strings.TrimPrefix(member, "tcp:"))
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
		members[i] = "tcp:" + host + ":" + port
	}
	return strings.Join(members, ",")
}
