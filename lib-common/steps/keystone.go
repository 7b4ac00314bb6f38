package steps

import (
	"cmp"
	"context"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
)

// ReadLogin reads a Keystone credential into keystoneauth options.
func ReadLogin(ctx context.Context, p *engine.Pass, field string, authURL commonv1.URL, login commonv1.KeystoneLogin) (osloconf.Options, error) {
	if login.AppCredentialRef != nil {
		data, err := ReadCredential(ctx, p, field+".appCredentialRef", login.AppCredentialRef.Secret(), "id", "secret")
		return osloconf.Options{
			"auth_type": "v3applicationcredential", "auth_url": authURL,
			"application_credential_id": data["id"], "application_credential_secret": data["secret"],
		}, err
	}
	data, err := ReadCredential(ctx, p, field+".passwordRef", login.PasswordRef.Name, "username", "password")
	return osloconf.Options{
		"auth_type": "v3password", "auth_url": authURL,
		"username": data["username"], "password": data["password"], "user_domain_name": cmp.Or(data["userDomain"], "Default"),
		"project_name": cmp.Or(data["project"], "service"), "project_domain_name": cmp.Or(data["projectDomain"], "Default"),
	}, err
}
