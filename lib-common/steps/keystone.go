package steps

import (
	"cmp"
	"context"
	"maps"
	"strings"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
)

// Login is a Keystone credential.
type Login struct {
	// Options are those of keystoneauth.
	Options osloconf.Options
	// CA has signed Keystone and the APIs in its catalog. Without it the system's are trusted.
	CA string
}

// Option returns one of the login's texts.
func (l Login) Option(name string) string {
	value, _ := l.Options[name].(string)
	return value
}

// Unscoped are a password's options for a trustee, whose scope is a trust and so must not be a project.
func (l Login) Unscoped() osloconf.Options {
	options := maps.Clone(l.Options)
	maps.DeleteFunc(options, func(option string, _ any) bool { return strings.HasPrefix(option, "project_") })
	return options
}

// ReadLogin reads a Keystone credential. field is where the login stands in the spec.
func ReadLogin(ctx context.Context, p *engine.Pass, field string, auth commonv1.KeystoneAuth) (Login, error) {
	login, err := readLogin(ctx, p, field, auth.AuthURL, auth.KeystoneLogin)
	if err != nil || auth.CASecretRef == nil {
		return login, err
	}
	ca, err := ReadCA(ctx, p, "spec.keystone.caSecretRef", auth.CASecretRef.Name)
	login.CA = strings.TrimPrefix(login.CA+"\n"+ca, "\n")
	return login, err
}

func readLogin(ctx context.Context, p *engine.Pass, field string, authURL commonv1.URL, login commonv1.KeystoneLogin) (Login, error) {
	if login.AppCredentialRef != nil {
		data, err := ReadCredential(ctx, p, field+".appCredentialRef", login.AppCredentialRef.Secret(), "id", "secret")
		return Login{osloconf.Options{
			"auth_type": "v3applicationcredential", "auth_url": authURL,
			"application_credential_id": data["id"], "application_credential_secret": data["secret"],
		}, data[CAKey]}, err
	}
	return ReadPassword(ctx, p, field, authURL, commonv1.PasswordLogin{PasswordRef: *login.PasswordRef})
}

// ReadPassword reads a user's password. field is where the login stands in the spec.
func ReadPassword(ctx context.Context, p *engine.Pass, field string, authURL commonv1.URL, login commonv1.PasswordLogin) (Login, error) {
	data, err := ReadCredential(ctx, p, field+".passwordRef", login.PasswordRef.Name, "username", "password")
	return Login{osloconf.Options{
		"auth_type": "v3password", "auth_url": authURL,
		"username": data["username"], "password": data["password"], "user_domain_name": cmp.Or(data["userDomain"], "Default"),
		"project_name": cmp.Or(data["project"], "service"), "project_domain_name": cmp.Or(data["projectDomain"], "Default"),
	}, data[CAKey]}, err
}
