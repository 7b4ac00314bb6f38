package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const esoModule = "github.com/external-secrets/external-secrets"

var externalSecrets = upstreamProgram{
	name: "external-secrets", module: esoModule, pinDir: "e2e/upstream/external-secrets", main: ".", crdDir: "config/crds/bases",
	// Its list of providers would bring in the SDKs of some thirty clouds.
	replaced: map[string]string{
		"pkg/provider/register/register.go":  fmt.Sprintf("package register\n\nimport _ %q\n", esoModule+"/pkg/provider/vault"),
		"pkg/generator/register/register.go": "package register\n",
	},
}

// prepareSecurity installs the CRDs of External Secrets and the Gateway API, and returns the programs that the suite starts.
func (l *Lab) prepareSecurity(ctx context.Context, log io.Writer) (eso, vault string, err error) {
	eso, esoDir, err := l.buildProgram(ctx, log, externalSecrets)
	if err != nil {
		return "", "", err
	}
	gatewayDir, err := download(ctx, filepath.Join(l.workspace, "e2e"), "sigs.k8s.io/gateway-api")
	if err != nil {
		return "", "", err
	}
	vault, err = l.tool(ctx, "vault")
	esoCRDs, _ := fs.Glob(os.DirFS(esoDir), externalSecrets.crdDir+"/*.io_*.yaml") // Only a bad pattern fails.
	const gatewayCRDs = "config/crd/standard/gateway.networking.k8s.io_"
	return eso, vault, errors.Join(err, l.applyCRDs(ctx, log, esoDir, esoCRDs...),
		l.applyCRDs(ctx, log, gatewayDir, gatewayCRDs+"httproutes.yaml", gatewayCRDs+"backendtlspolicies.yaml"))
}

// copyWith copies a module, and replaces some of its files.
func copyWith(target, module string, replaced map[string]string) error {
	err := errors.Join(os.RemoveAll(target), os.CopyFS(target, os.DirFS(module)))
	for path, text := range replaced {
		err = errors.Join(err, os.WriteFile(filepath.Join(target, path), []byte(text), 0o644))
	}
	return err
}
