package controller

import (
	"context"

	orcv1 "github.com/k-orc/openstack-resource-controller/v2/api/v1alpha1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/orchestrator/admin"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	"github.com/c5c3/c5c3/orchestrator/ledger"
)

const korcStep = korcUser + "-login"

// login is one of a service's Keystone users.
type login struct {
	user string
	// path is its place in the service's spec.
	path []string
	// appCredential is set if the service gets one, and not the password.
	appCredential bool
	// domain, if set, is the one that it is in and administers. A trustee has no rights of its own. Any other user is of the service project.
	domain  string
	trustee bool
	// fixed keeps the user, whose ID is in others' data. Its password then changes only when a person changes it.
	fixed bool
}

// logins leaves out those for which the overlay names a Secret of its own.
func (s service) logins() (logins []login) {
	add := func(needed bool, l login, path ...string) {
		l.path = path
		if needed && !s.overlay.has(append(path, "appCredentialRef")...) && !s.overlay.has(append(path, "passwordRef")...) {
			logins = append(logins, l)
		}
	}
	appCredential := s.Login == catalog.LoginApplicationCredential
	add(s.Login != "", login{user: s.Name, appCredential: appCredential, fixed: s.KeepsUser}, "keystone")
	add(s.ComputeLogin, login{user: s.Name + "-compute", appCredential: appCredential}, "compute", "keystone")
	add(s.Domain != "", login{user: s.Name + "-domain", domain: s.Name}, s.Domain)
	add(s.Trustee, login{user: s.Name + "-trustee", trustee: true, fixed: true}, "trustee")
	add(s.storesInSwift(), login{user: s.Name + "-swift"}, "storage", "swift")
	return logins
}

// secret ends the name of the Secret that the service reads.
func (l login) secret() string {
	if l.appCredential {
		return l.user + appCredentialSecret
	}
	return l.user + "-login"
}

// keystoneCredential alternates between two users, since a new password ends the old one and revokes its tokens.
func (c *cloud) keystoneCredential(owner string, l login) credential {
	cred := credential{
		Step:   engine.Step{Name: l.user + "-login", Condition: identityReady, After: []string{korcStep}},
		target: l.user, owner: owner, kept: l.user + "-user-password", published: l.secret(),
		user: func(version ledger.Version) string {
			if version.Generation%2 == 1 && !l.fixed {
				return l.user + "-b"
			}
			return l.user
		},
	}
	if !l.fixed {
		cred.types = append(cred.types, c5c3v1.RotateServicePassword)
	}
	if l.appCredential {
		cred.types = append(cred.types, c5c3v1.RotateApplicationCredential)
	}
	cred.prove = func(ctx context.Context, p *engine.Pass, version ledger.Version, published map[string]string) error {
		login := c.serviceLogin(l, cred.user(version), version)
		login.CredentialID, login.CredentialSecret = published["id"], published["secret"]
		_, err := c.systems.Connect(ctx, login)
		return outsideError(p, "the new login of "+login.Username, err)
	}
	cred.revoke = func(ctx context.Context, p *engine.Pass, old, current ledger.Version) error {
		return c.revokeLogin(ctx, p, l.domain, cred.user(old), old, cred.user(old) != cred.user(current))
	}
	return cred
}

func (c *cloud) serviceLogin(l login, user string, version ledger.Version) admin.Login {
	login := c.login(c.inKeystone(user), "")
	if l.domain != "" {
		login.Domain = c.inKeystone(l.domain)
	} else if !l.trustee {
		login.Project = c.inKeystone(serviceProject)
	}
	login.Password, login.ForKORC = version.Password, true
	return login
}

// korcCredential is published under one name whoever its user is, so that no object of K-ORC's is left with an old one.
func (c *cloud) korcCredential() credential {
	l := login{user: korcUser}
	cred := c.keystoneCredential(catalog.Keystone.Name, l)
	cred.After, cred.published = []string{identityStep}, korcUser+cloudsSecret
	cred.provision = func(ctx context.Context, p *engine.Pass, version ledger.Version) (map[string]string, error) {
		login := c.serviceLogin(l, cred.user(version), version)
		if err := c.provisionUser(ctx, p, login, c.adminCredentials()); err != nil {
			return nil, err
		}
		return admin.Clouds(map[string]admin.Login{korcUser: login})
	}
	return cred
}

func (c *cloud) loginCredential(s service, l login) credential {
	cred := c.keystoneCredential(s.Name, l)
	cred.provision = func(ctx context.Context, p *engine.Pass, version ledger.Version) (map[string]string, error) {
		login := c.serviceLogin(l, cred.user(version), version)
		if err := c.provisionUser(ctx, p, login, c.korcLogin(korcUser)); err != nil {
			return nil, err
		}
		if !l.appCredential {
			return map[string]string{
				"username": login.Username, "password": login.Password, "project": login.Project,
				"userDomain": login.UserDomain(), "projectDomain": admin.DefaultDomain,
			}, nil
		}
		id, err := c.provisionAppCredential(ctx, p, login, version)
		return map[string]string{"id": id, "secret": version.Secret}, err
	}
	return cred
}

// provisionUser creates a user, with its own domain if it has one, and is done once the login works.
func (c *cloud) provisionUser(ctx context.Context, p *engine.Pass, login admin.Login, creator orcv1.CloudCredentialsReference) (err error) {
	user := c.inKubernetes(login.Username)
	if err := c.publish(ctx, p, user+"-user", map[string]string{passwordKey: login.Password}); err != nil {
		return err
	}
	domain, target, roles := defaultDomain, c.identity.projectID, c.identity.roleIDs
	if login.Domain != "" {
		domain, roles = c.inKubernetes(login.Domain)+"-users", roles[:1]
		if target, err = c.provisionDomain(ctx, p, domain, login.Domain); err != nil {
			return err
		}
	} else if login.Project == "" {
		roles = nil
	}
	id, err := c.applyKORC(ctx, p, &orcv1.User{ObjectMeta: c.childMeta(user), Spec: orcv1.UserSpec{
		CloudCredentialsRef: creator, ManagementPolicy: orcv1.ManagementPolicyManaged, ManagedOptions: detach(),
		Resource: &orcv1.UserResourceSpec{
			Name: new(orcv1.OpenStackName(login.Username)), DomainRef: new(c.korcRef(domain)), PasswordRef: new(c.korcRef(user + "-user")),
		},
	}})
	if err != nil {
		return err
	}
	return c.once(user+"-user", []any{id, login.Password, target, roles}, func() error {
		return c.asAdmin(ctx, p, "giving the user "+user+" its roles", func(openstack admin.Cloud) error {
			return openstack.Admit(ctx, login, id, target, roles)
		})
	})
}

func (c *cloud) provisionDomain(ctx context.Context, p *engine.Pass, suffix, name string) (id string, err error) {
	return c.applyKORC(ctx, p, &orcv1.Domain{ObjectMeta: c.childMeta(suffix), Spec: orcv1.DomainSpec{
		CloudCredentialsRef: c.korcLogin(korcUser), ManagementPolicy: orcv1.ManagementPolicyManaged, ManagedOptions: detach(),
		Resource: &orcv1.DomainResourceSpec{Name: new(orcv1.KeystoneName(name))},
	}})
}

// appCredentialName follows from the secret, since K-ORC adopts a credential by its name and can change nothing in it.
func appCredentialName(user string, version ledger.Version) string {
	return user + "-" + engine.Digest(version.Secret)
}

// provisionAppCredential uses its own user's login, since Keystone lets no one else create it.
func (c *cloud) provisionAppCredential(ctx context.Context, p *engine.Pass, login admin.Login, version ledger.Version) (string, error) {
	user := c.inKubernetes(login.Username)
	name := appCredentialName(user, version)
	clouds, err := admin.Clouds(map[string]admin.Login{user: login})
	if err == nil {
		err = engine.MostUrgent(c.publish(ctx, p, user+cloudsSecret, clouds), c.publish(ctx, p, name, map[string]string{"value": version.Secret}))
	}
	if err != nil {
		return "", err
	}
	var roles []orcv1.KubernetesNameRef
	for _, role := range serviceRoles {
		roles = append(roles, c.korcRef(role))
	}
	return c.applyKORC(ctx, p, &orcv1.ApplicationCredential{ObjectMeta: c.childMeta(name), Spec: orcv1.ApplicationCredentialSpec{
		CloudCredentialsRef: c.korcLogin(user), ManagementPolicy: orcv1.ManagementPolicyManaged,
		Resource: &orcv1.ApplicationCredentialResourceSpec{
			Name: new(orcv1.OpenStackName(name)), UserRef: c.korcRef(user), SecretRef: c.korcRef(name), RoleRefs: roles,
		},
	}})
}

// revokeLogin goes past K-ORC, which would need the old login to work, and does not know what an earlier ControlPlane left.
func (c *cloud) revokeLogin(ctx context.Context, p *engine.Pass, domain, user string, old ledger.Version, retireUser bool) error {
	name := appCredentialName(user, old)
	objects := map[string]string{"ApplicationCredential": name}
	if retireUser {
		objects["User"] = user
	}
	for kind, suffix := range objects {
		err := eachChild(ctx, p, korcKind(kind), func(object *unstructured.Unstructured) error {
			switch {
			case object.GetName() != c.child(suffix):
				return nil
			case object.GetDeletionTimestamp().IsZero():
				return engine.MostUrgent(p.Delete(ctx, object), engine.Waiting("Revoking", "K-ORC's objects are being deleted"))
			}
			return engine.MostUrgent(releaseFromKORC(ctx, p, object), engine.Waiting("Revoking", "K-ORC's objects are being deleted"))
		})
		if err != nil {
			return err
		}
	}
	if retireUser {
		delete(c.Status.Completed, user+"-user")
	}
	holder := c.serviceLogin(login{domain: domain}, user, old)
	return c.asAdmin(ctx, p, "revoking the old login of "+user, func(openstack admin.Cloud) error { return openstack.Revoke(ctx, holder, name, retireUser) })
}
