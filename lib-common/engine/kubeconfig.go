package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Kubeconfig is the way into another cluster.
type Kubeconfig struct {
	config *rest.Config
	digest string
}

// Config is for a request that Pass.In does not cover.
func (k Kubeconfig) Config() *rest.Config { return rest.CopyConfig(k.config) }

// ParseKubeconfig takes only a kubeconfig that holds all that it needs. One that names a file or a program
// would have the operator send its own token elsewhere, or run that program. The error goes after the kubeconfig's name.
func ParseKubeconfig(text []byte) (Kubeconfig, error) {
	file, err := clientcmd.Load(text)
	if err != nil {
		return Kubeconfig{}, errors.New("is not a kubeconfig") // The parser's own error may quote a key.
	}
	for name, user := range file.AuthInfos {
		if user.Exec != nil || user.AuthProvider != nil || user.TokenFile != "" || user.ClientCertificate != "" || user.ClientKey != "" {
			return Kubeconfig{}, fmt.Errorf("has the user %s log in through a file or a program: give it a token or client-certificate-data", name)
		}
	}
	for name, cluster := range file.Clusters {
		if cluster.CertificateAuthority != "" {
			return Kubeconfig{}, fmt.Errorf("names a file for the cluster %s: use certificate-authority-data", name)
		}
	}
	if file.Contexts[file.CurrentContext] == nil {
		return Kubeconfig{}, errors.New("has no current-context")
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*file, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return Kubeconfig{}, fmt.Errorf("is incomplete: %w", err)
	}
	config.QPS = -1 // The server's own fairness limits us.
	return Kubeconfig{config, fmt.Sprintf("%x", sha256.Sum256(text))}, nil
}
