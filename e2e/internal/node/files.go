package node

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"text/template"
)

//go:embed files
var files embed.FS

// filePaths says where in the node each template goes.
var filePaths = map[string]string{
	"Corefile":        "/etc/coredns/Corefile",
	"cni.conflist":    "/etc/cni/net.d/10-lab.conflist",
	"containerd.toml": "/etc/containerd/config.toml",
	"hosts":           "/etc/hosts",
	"kubelet.yaml":    "/etc/kubernetes/kubelet.yaml",
	"machine-id":      "/etc/machine-id",
	"network.batch":   networkBatch,
	"resolv.conf":     "/etc/resolv.conf",
}

func (c config) writeFiles(root string) error {
	templates, err := template.ParseFS(files, "files/*")
	if err != nil {
		return err
	}
	id := sha256.Sum256([]byte(c.Dir))
	values := struct {
		Node
		MachineID, MAC, SandboxImage, Kubeconfig string
	}{c.Node, fmt.Sprintf("%x", id[:16]), net.HardwareAddr(append([]byte{2}, id[:5]...)).String(), SandboxImage, adminKubeconfig}
	for name, path := range filePaths {
		if c.Plain && !slices.Contains([]string{"hosts", "machine-id", "network.batch"}, name) {
			continue
		}
		var content bytes.Buffer
		if err := templates.ExecuteTemplate(&content, name, values); err != nil {
			return err
		}
		// The tree may have a link here, which would lead out of the root.
		target := filepath.Join(root, path)
		if err := os.RemoveAll(target); err != nil {
			return err
		}
		if err := writeFile(target, content.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}
