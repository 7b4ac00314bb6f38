package controller

import (
	"cmp"
	"net"
	"slices"
	"strconv"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
)

// The ends of the names of the Secrets that services read.
const (
	databaseSecret      = "-database"
	messagingSecret     = "-messaging"
	appCredentialSecret = "-app-credential"
	adminPasswordSecret = "admin-password"
	metadataSecret      = "metadata-secret"
)

// specOf is the spec of a service's resource: what the ControlPlane wires, under the user's overlay.
func (c *cloud) specOf(s service) fields {
	spec := c.commonWiring(s)
	switch s.Name {
	case catalog.Keystone.Name:
		spec.set(c.secretKey(adminPasswordSecret), "bootstrap", "adminPasswordSecretRef")
		spec.set(c.Spec.Global.Region, "bootstrap", "region")
	case catalog.OVN.Name:
		c.wireOVN(spec)
	case catalog.Neutron.Name:
		c.wireNeutron(spec, s)
	case catalog.Nova.Name:
		spec.set(c.secretKey(metadataSecret), "metadata", "sharedSecretRef")
		c.wireLeaf(spec, hypervisorLeaf, "compute")
		c.wirePool(spec, forDisks, "ephemeral")
		c.wireVolumes(spec)
		c.wireCells(spec, s)
		c.wireExternalScheduler(spec, s)
	case catalog.Glance.Name:
		c.wirePool(spec, forImages, "storage")
	case catalog.Cinder.Name:
		c.wireBackends(spec)
		c.wireExternalScheduler(spec, s)
	case catalog.Swift.Name:
		for _, k := range c.clustersFor(forObjects) {
			spec["rgw"] = c.rbd(k, forObjects)
		}
	case catalog.Manila.Name:
		c.wireFilesystems(spec)
	case catalog.Octavia.Name:
		neutron := c.service(catalog.Neutron.Name)
		spec["ovn"], spec["neutronUrl"] = c.specOf(neutron).get("ovn"), c.endpoint(neutron)
	case catalog.Magnum.Name:
		if c.service(catalog.Barbican.Name).enabled {
			spec["certificateStore"] = catalog.Barbican.Name
		}
	case catalog.Cortex.Name:
		delete(spec["keystone"].(map[string]any), "region") // It cannot choose one.
		spec.set(true, "pipelines", "nova", "enabled")
		spec.set(c.service(catalog.Cinder.Name).enabled, "pipelines", "cinder", "enabled")
		spec.set(true, "datasources", "nova", "enabled")
	case catalog.DataPlane.Name:
		for _, name := range s.Requires {
			spec.set(c.child(name), name+"Ref", "name")
		}
		c.wireHostAgents(spec)
	case catalog.Tempest.Name:
		c.wireTempest(spec)
	}
	c.wireHypervisors(spec, s)
	return fieldsOf(spec).under(s.overlay)
}

// commonWiring follows from the service's row in the catalog.
func (c *cloud) commonWiring(s service) fields {
	spec := fields{"networkPolicy": c.Spec.Global.NetworkPolicy}
	if s.Serves() || s.Name == catalog.OVN.Name {
		c.wireLeaf(spec, s.Name, "tls")
	}
	if s.KeepsData {
		spec.set(c.deletionPolicy(), "deletionPolicy")
	}
	if s.HasAPI() {
		spec.set(c.cache, "cache", "servers")
		spec.set(c.child(cacheSecret), "cache", "secretRef", "name")
		c.wireExpose(spec, s)
	}
	if s.Serves() {
		if c.Spec.Release != "" {
			spec.set(c.Spec.Release, "release")
		}
		if upgrade := fieldsOf(c.Spec.Upgrade); len(upgrade) > 0 {
			spec.set(upgrade, "upgrade")
		}
	}
	if s.sharesDatabase() {
		spec.set(c.child(s.Name+databaseSecret), "database", "secretRef", "name")
		for _, database := range s.Databases {
			spec.set(c.prefix(c.Spec.Infrastructure.MariaDB.Cluster)+database.Name, "database", database.Field)
		}
	}
	if s.sharesBroker() {
		spec.set(c.child(s.Name+messagingSecret), "messaging", "secretRef", "name")
		spec.set(c.broker.Nodes, "messaging", "hosts")
	}
	if slices.Contains(s.Requires, catalog.Keystone.Name) {
		spec.set(c.endpoint(c.service(catalog.Keystone.Name)), "keystone", "authUrl")
		spec.set(c.Spec.Global.Region, "keystone", "region")
		if c.identity.ca != "" {
			spec.set(c.child(apiCASecret), "keystone", "caSecretRef", "name")
		} else if c.usesTLS() {
			spec.set(c.child(bundleSecret), "keystone", "caSecretRef", "name")
		}
	}
	for _, l := range s.logins() {
		ref := []string{"passwordRef", "name"}
		if l.appCredential {
			ref = []string{"appCredentialRef", "secretName"}
		}
		spec.set(c.child(l.secret()), slices.Concat(l.path, ref)...)
	}
	c.wireNotifications(spec, s)
	c.wireAdditions(spec, s)
	if s.ReadsMetrics {
		spec.set(c.child(catalog.Ceilometer.Name+"-"+catalog.Metrics), "prometheus", "secretRef", "name")
	}
	if c.sharesValkey(s) {
		spec.set(c.versions[valkeyStep], "coordination", "secretRef", "name")
	}
	return spec
}

func (c *cloud) wireAdditions(spec fields, s service) {
	for _, addition := range catalog.Additions {
		if addition.To == s.Name && c.service(addition.With).enabled {
			path := strings.Split(addition.Field, ".")
			items, _ := spec.get(path...).([]fields)
			spec.set(append(items, fields{"name": addition.Name}), path...)
		}
	}
}

func (c *cloud) wireLeaf(spec fields, leaf, field string) {
	if c.usesTLS() {
		spec.set(c.tlsSecret(leaf), field, "certSecretRef", "name")
	}
}

func (c *cloud) secretKey(suffix string) commonv1.SecretKeyRef {
	return commonv1.SecretKeyRef{Name: commonv1.ObjectName(c.child(suffix)), Key: passwordKey}
}

func (c *cloud) wireOVN(spec fields) {
	network := c.Spec.Network
	if network.ExternalNetwork == "" {
		return
	}
	mapping := fields{"physicalNetwork": c.physicalNetwork(), "bridge": cmp.Or(network.Bridge, "br-ex")}
	if network.Interface != "" {
		mapping["interface"] = network.Interface
	}
	spec.set([]fields{mapping}, "bridgeMappings")
}

func (c *cloud) wireNeutron(spec fields, neutron service) {
	if !neutron.bringsOwn(catalog.OVN.Name) {
		spec.set(c.child(catalog.OVN.Name), "ovn", "clusterRef", "name")
		c.wireLeaf(spec, ovnClientLeaf, "ovn")
	}
	if designate := c.service(catalog.Designate.Name); designate.enabled {
		spec.set(c.endpoint(designate), "dns", "designateUrl")
	}
	if c.Spec.Network.MTU != 0 {
		spec.set(c.Spec.Network.MTU, "mtu")
	}
	if nova := c.service(catalog.Nova.Name); nova.enabled {
		spec.set(net.JoinHostPort(c.host(c.child(nova.Name)+"-metadata"), strconv.Itoa(catalog.MetadataPort)), "metadataAgent", "novaMetadata")
		// Both ends need the same secret, so the agent follows Nova's overlay.
		spec.set(c.specOf(nova).get("metadata", "sharedSecretRef"), "metadataAgent", "sharedSecretRef")
		if c.usesTLS() {
			spec.set(c.child(bundleSecret), "metadataAgent", "caSecretRef", "name")
		}
	}
}

// wireExternalScheduler does not wait for Cortex: while that does not answer, a service keeps its own order.
func (c *cloud) wireExternalScheduler(spec fields, s service) {
	cortex := c.service(catalog.Cortex.Name)
	if !cortex.enabled || c.specOf(cortex).get("pipelines", s.Name, "enabled") != true {
		return
	}
	name := c.child(cortex.Name)
	scheduler := commonv1.ExternalScheduler{Enabled: true}
	if s.Name == catalog.Nova.Name {
		scheduler.Pipeline = commonv1.ObjectName(c.Namespace + "." + name + "." + s.Name)
	} else {
		name += "-" + s.Name
	}
	scheduler.Endpoint = commonv1.URL(c.settings.ServiceURL(name, c.Namespace, cortex.Port, false))
	spec.set(scheduler, "scheduler", "externalScheduler")
}

func (c *cloud) wireTempest(spec fields) {
	var tested []commonv1.Dependency
	for _, s := range c.enabled() {
		if s.Serves() {
			tested = append(tested, commonv1.Dependency{Kind: s.Kind, Name: commonv1.ObjectName(c.child(s.Name))})
		}
	}
	spec.set(tested, "dependsOn")
	if horizon := c.service(catalog.Horizon.Name); horizon.enabled {
		spec.set(c.endpoint(horizon), "dashboardUrl")
	}
}
