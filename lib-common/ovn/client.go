// Package ovn connects a service to OVN's databases.
package ovn

import (
	"cmp"
	"context"
	"net"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Client is a service's way to both databases. Its fields are known once its step is done.
type Client struct {
	Northbound, Southbound string
	Certificate            steps.Certificate

	plan *service.Plan
	spec commonv1.OVN
}

// Connect has the configuration of a service wait until both databases answer. It would hang at its start without them, and say little.
func Connect(plan *service.Plan, spec commonv1.OVN) *Client {
	c := &Client{plan: plan, spec: spec}
	plan.Prepare = append(plan.Prepare, engine.Step{Name: "ovn", Condition: "OVNConnected", Run: c.check})
	return c
}

// Configure sets the options that Neutron and Octavia have in common.
func (c *Client) Configure(conf osloconf.File) {
	conf.Set("ovn", osloconf.Options{"ovn_nb_connection": c.Northbound, "ovn_sb_connection": c.Southbound})
	for _, database := range []string{"nb", "sb"} {
		conf.Set("ovn", c.CertificateOptions(database, service.Path("ovn-")))
	}
}

func (c *Client) check(ctx context.Context, p *engine.Pass) error {
	if err := c.find(ctx, p); err != nil {
		return err
	}
	if err := c.readCertificate(ctx, p); err != nil {
		return err
	}
	for _, db := range []struct{ remotes, name, table string }{
		{c.Northbound, "OVN_Northbound", "NB_Global"}, {c.Southbound, "OVN_Southbound", "SB_Global"},
	} {
		server := probe.OVSDB{Remotes: db.remotes, Chain: c.Certificate.Chain, Key: c.Certificate.Key, CA: c.Certificate.CA}
		rows, err := c.plan.Settings.Probes.Transact(ctx, server, db.name, probe.Select(db.table, "_uuid"))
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

func (c *Client) readCertificate(ctx context.Context, p *engine.Pass) (err error) {
	const field = "spec.ovn.certSecretRef"
	ref := c.spec.CertSecretRef
	switch needed := strings.Contains(","+c.Northbound+","+c.Southbound, ",ssl:"); {
	case !needed && ref != nil:
		p.Ignore(field, "OVN's databases have no TLS")
	case needed && ref == nil:
		return engine.Blocked(engine.ReasonInvalidSpec, "OVN's databases take only clients with a certificate: set %s", field)
	case needed:
		if c.Certificate, err = steps.ReadCertificate(ctx, p, field, ref.Name, steps.CAKey); err != nil {
			return err
		}
		for name, text := range c.Certificate.Data() {
			c.plan.Files["ovn-"+name] = text
		}
	}
	return nil
}

// CertificateOptions name the files, whose paths have this prefix, for one of the databases.
func (c *Client) CertificateOptions(database, prefix string) osloconf.Options {
	if c.Certificate.Leaf == nil {
		return nil
	}
	option := "ovn_" + database
	return osloconf.Options{
		option + "_private_key": prefix + corev1.TLSPrivateKeyKey, option + "_certificate": prefix + corev1.TLSCertKey, option + "_ca_cert": prefix + steps.CAKey,
	}
}

func (c *Client) find(ctx context.Context, p *engine.Pass) error {
	ovn, namespace := c.spec, c.plan.Resource.GetNamespace()
	if ovn.NBConnection != "" {
		if ovn.ClusterRef != nil {
			p.Ignore("spec.ovn.clusterRef", "nbConnection and sbConnection are given")
		}
		c.Northbound = qualify(string(ovn.NBConnection), namespace, c.plan.Settings.ClusterDomain)
		c.Southbound = qualify(string(ovn.SBConnection), namespace, c.plan.Settings.ClusterDomain)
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
	if c.Northbound, c.Southbound = endpoints["northbound"], endpoints["southbound"]; c.Northbound == "" || c.Southbound == "" {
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
