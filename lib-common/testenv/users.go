package testenv

import (
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const controllersUser = "controllers"

// users holds tokens. The API server would verify envtest's client certificate anew for every request.
type users struct{ admin, controllers string }

func newUsers() users { return users{rand.Text(), rand.Text()} }

func (u users) tokenFile() []byte {
	return fmt.Appendf(nil, "%s,admin,1,system:masters\n%s,%s,2\n", u.admin, u.controllers, controllersUser)
}

func (c *Cluster) logIn(u users) (err error) {
	c.Config = rest.AnonymousClientConfig(c.Config)
	c.Config.BearerToken, c.Config.DisableCompression = u.admin, true
	if c.Client, err = client.New(c.Config, client.Options{}); err != nil {
		return err
	}
	c.Kubeconfig, c.ControllersKubeconfig = filepath.Join(c.scratch, "kubeconfig"), filepath.Join(c.scratch, controllersUser)
	named, all := metav1.ObjectMeta{Name: controllersUser}, []string{"*"}
	return errors.Join(
		c.writeKubeconfig(c.Kubeconfig, u.admin), c.writeKubeconfig(c.ControllersKubeconfig, u.controllers),
		c.Client.Create(c.ctx, &rbacv1.ClusterRole{ObjectMeta: named, Rules: []rbacv1.PolicyRule{
			{APIGroups: all, Resources: all, Verbs: []string{"get", "list", "watch", "update", "patch", "delete", "deletecollection"}},
			{APIGroups: []string{"apps", "cert-manager.io"}, Resources: all, Verbs: all},
			{APIGroups: []string{""}, Resources: []string{"pods", "persistentvolumeclaims", "secrets"}, Verbs: all},
		}}),
		c.Client.Create(c.ctx, &rbacv1.ClusterRoleBinding{
			ObjectMeta: named, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: named.Name}, Subjects: []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: controllersUser}},
		}),
	)
}

func (c *Cluster) writeKubeconfig(path, token string) error {
	const name = "envtest"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: c.Config.Host, CertificateAuthorityData: c.Config.CAData, DisableCompression: true}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	}, path)
}
