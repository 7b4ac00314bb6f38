package controller

import (
	"context"
	"slices"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/orchestrator/admin"
)

const (
	identityStep  = "identity"
	identityReady = "IdentityReady"

	defaultDomain  = "default"
	serviceProject = "service"
	korcUser       = "k-orc"
)

// serviceRoles are those of each service's user: admin to call other services, service to vouch for a user's token. A domain's administrator gets the first.
var serviceRoles = []string{"admin", "service"}

// identity is what a pass knows about Keystone.
type identity struct {
	admin      admin.Login
	connection admin.Cloud
	projectID  string
	roleIDs    []string
	// url and ca are those of an existing one.
	url, ca string
}

// apiCA holds the CAs of all APIs that the cloud calls.
func (c *cloud) apiCA() string { return c.bundle + c.identity.ca }

// identitySteps come after Keystone's own.
func (c *cloud) identitySteps() []engine.Step {
	step := engine.Step{Name: identityStep, Condition: identityReady, After: []string{catalog.Keystone.Name}, Run: c.handOverIdentity}
	if !c.usesKORC() {
		return []engine.Step{step}
	}
	step.Run = c.prepareIdentity
	return []engine.Step{step, c.provisioning(c.korcCredential())}
}

func (c *cloud) login(user, project string) admin.Login {
	return admin.Login{
		AuthURL: c.endpoint(c.service(catalog.Keystone.Name)), Region: c.Spec.Global.Region, Username: user, Project: project, CA: c.apiCA(),
	}
}

// asAdmin logs in at most once in a pass, and only when there is something to change.
func (c *cloud) asAdmin(ctx context.Context, p *engine.Pass, subject string, change func(admin.Cloud) error) error {
	if c.identity.connection == nil {
		connection, err := c.systems.Connect(ctx, c.identity.admin)
		if err != nil {
			return outsideError(p, "the login in Secret "+c.child(adminCloudsSecret), err)
		}
		c.identity.connection = connection
	}
	return outsideError(p, subject, change(c.identity.connection))
}

func (c *cloud) adminCredentials() orcv1.CloudCredentialsReference {
	return orcv1.CloudCredentialsReference{SecretName: c.child(adminCloudsSecret), CloudName: adminKORCCloud}
}

func (c *cloud) korcLogin(user string) orcv1.CloudCredentialsReference {
	return orcv1.CloudCredentialsReference{SecretName: c.child(user + cloudsSecret), CloudName: user}
}

// prepareIdentity imports what Keystone's bootstrap made, and creates the service project.
func (c *cloud) prepareIdentity(ctx context.Context, p *engine.Pass) error {
	if err := c.followDatabase(ctx, p); err != nil {
		return err
	}
	const unmanaged = orcv1.ManagementPolicyUnmanaged
	credentials, domain := c.adminCredentials(), new(c.korcRef(defaultDomain))
	var answers []error
	apply := func(object client.Object) string {
		id, err := c.applyKORC(ctx, p, object)
		answers = append(answers, err)
		return id
	}

	apply(&orcv1.Domain{ObjectMeta: c.childMeta(defaultDomain), Spec: orcv1.DomainSpec{
		CloudCredentialsRef: credentials, ManagementPolicy: unmanaged,
		Import: &orcv1.DomainImport{Filter: &orcv1.DomainFilter{Name: new(orcv1.KeystoneName(admin.DefaultDomain))}},
	}})
	for _, role := range serviceRoles {
		c.identity.roleIDs = append(c.identity.roleIDs, apply(&orcv1.Role{ObjectMeta: c.childMeta(role), Spec: orcv1.RoleSpec{
			CloudCredentialsRef: credentials, ManagementPolicy: unmanaged,
			Import: &orcv1.RoleImport{Filter: &orcv1.RoleFilter{Name: new(orcv1.KeystoneName(role))}},
		}}))
	}
	if slices.Contains(c.Spec.KORC.BootstrapResources, "projects") {
		apply(&orcv1.Project{ObjectMeta: c.childMeta("admin"), Spec: orcv1.ProjectSpec{
			CloudCredentialsRef: credentials, ManagementPolicy: unmanaged,
			Import: &orcv1.ProjectImport{Filter: &orcv1.ProjectFilter{Name: new(orcv1.KeystoneName(c.identity.admin.Project)), DomainRef: domain}},
		}})
	}
	if slices.Contains(c.Spec.KORC.BootstrapResources, "users") {
		apply(&orcv1.User{ObjectMeta: c.childMeta("admin"), Spec: orcv1.UserSpec{
			CloudCredentialsRef: credentials, ManagementPolicy: unmanaged,
			Import: &orcv1.UserImport{Filter: &orcv1.UserFilter{Name: new(orcv1.OpenStackName(c.identity.admin.Username)), DomainRef: domain}},
		}})
	}
	c.identity.projectID = apply(&orcv1.Project{ObjectMeta: c.childMeta(serviceProject), Spec: orcv1.ProjectSpec{
		CloudCredentialsRef: credentials, ManagementPolicy: orcv1.ManagementPolicyManaged, ManagedOptions: detach(),
		Resource: &orcv1.ProjectResourceSpec{Name: new(orcv1.KeystoneName(c.inKeystone(serviceProject))), DomainRef: domain},
	}})
	return engine.MostUrgent(answers...)
}

// followDatabase makes K-ORC start over when Keystone has another database, since it never looks at a settled object again.
func (c *cloud) followDatabase(ctx context.Context, p *engine.Pass) error {
	const record = "identity-database"
	keystone, err := c.observe(ctx, p, c.service(catalog.Keystone.Name))
	if err != nil || keystone.database() == "" {
		return err
	}
	if known := c.Status.Completed[record]; known != "" && known != keystone.database() {
		if err := c.removeIdentity(ctx, p, true); err != nil {
			return err
		}
	}
	c.Status.Complete(record, keystone.database())
	return nil
}

// handOverIdentity leaves what K-ORC made in place when it is turned off, with the Secrets that the services read.
func (c *cloud) handOverIdentity(ctx context.Context, p *engine.Pass) error {
	for _, s := range c.enabled() {
		for _, user := range s.logins() {
			if err := p.Spare(steps.NamedSecret(p, c.child(user.secret()))); err != nil {
				return err
			}
		}
	}
	return c.removeIdentity(ctx, p, true)
}
