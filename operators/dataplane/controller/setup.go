package controller

import (
	"archive/tar"
	"bytes"
	_ "embed"
	"encoding/json"
	"hash/crc32"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	// agentsDir and unitsDir are on the host. The playbook names them too.
	agentsDir = "/var/lib/c5c3/agents"
	unitsDir  = "/etc/systemd/system"
)

//go:embed files/ready.sh
var readyScript string

// setup is what one host is to have. Its exported fields are the playbook's plan.
type setup struct {
	// Owner names the host's marker file, by which no other resource or name takes it over.
	Owner      string `json:"owner"`
	RunsGuests bool   `json:"runsGuests"`
	// Pulls are commands, and Units stand in the order in which they start.
	Pulls [][]string `json:"pulls"`
	Units []unit     `json:"units"`
	// Live maps the link in each directory of certificates to their version.
	Live map[string]string `json:"live"`
	// Directories are all that stay in agentsDir.
	Directories []string `json:"directories"`

	host commonv1.ExternalHost
	// uid is the resource's.
	uid          string
	files, links map[string]string
}

func newSetup(owner, uid string, host commonv1.ExternalHost) *setup {
	return &setup{
		Owner: "owner." + owner, Pulls: [][]string{}, Units: []unit{}, Live: map[string]string{}, Directories: []string{},
		host: host, uid: uid, files: map[string]string{agentsDir + "/ready.sh": readyScript}, links: map[string]string{},
	}
}

func (s *setup) addDirectory(directory string, files map[string]string) {
	s.Directories = append(s.Directories, directory)
	for name, text := range files {
		s.files[path.Join(directory, name)] = text
	}
}

// add lays an agent's files out as the kubelet would: new ones in a new directory, and certificates behind one link.
func (s *setup) add(a agent) error {
	s.RunsGuests = s.RunsGuests || a.computeOnly
	base := path.Join(agentsDir, a.service+"-"+a.component)
	places := map[string]string{workload.FilesDir: base + "-" + engine.Digest(a.Files), workload.TLSDir: base + "-live"}
	s.addDirectory(places[workload.FilesDir], a.Files)
	if live, version := places[workload.TLSDir], engine.Digest(a.Live); len(a.Live) > 0 {
		s.addDirectory(live, nil)
		s.addDirectory(path.Join(live, version), a.Live)
		s.Live[live+"/..data"] = version
		for name := range a.Live {
			s.links[path.Join(live, name)] = "..data/" + name
		}
	}
	for _, container := range a.Pod.Containers {
		if err := s.addUnit(a, container, places); err != nil {
			return err
		}
	}
	return s.addPull(a, base+"-auth.json")
}

// addPull fetches and tries an image while the old agents still run.
func (s *setup) addPull(a agent, authFile string) error {
	var logins struct {
		Auths map[string]json.RawMessage `json:"auths,omitempty"`
	}
	for _, secret := range slices.Backward(a.PullSecrets) {
		if json.Unmarshal([]byte(secret), &logins) != nil {
			return engine.Blocked("SecretKeyInvalid", "a pull Secret of %s is not a Docker configuration", a.service)
		}
	}
	encoded, err := json.Marshal(logins)
	s.files[authFile] = string(encoded)

	container := a.Pod.Containers[0]
	pull := []string{"podman", "run", "--rm", "--network=none", "--cgroups=disabled", "--entrypoint=true",
		"--pull=" + strings.NewReplacer("IfNotPresent", "missing", "Always", "always", "Never", "never").Replace(string(container.ImagePullPolicy))}
	if len(logins.Auths) > 0 {
		pull = append(pull, "--authfile="+authFile)
	}
	s.Pulls = append(s.Pulls, append(pull, container.Image))
	return err
}

// archive is a tar file for the host's root. It has no entry for the directories that are the host's own.
func (s *setup) archive() (string, error) {
	var headers []tar.Header
	for _, directory := range append([]string{agentsDir}, s.Directories...) {
		headers = append(headers, tar.Header{Name: directory + "/", Typeflag: tar.TypeDir, Mode: 0o700})
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		mode := int64(0o600)
		if path.Dir(name) == unitsDir {
			mode = 0o644
		}
		headers = append(headers, tar.Header{Name: name, Mode: mode, Size: int64(len(s.files[name]))})
	}
	for _, name := range slices.Sorted(maps.Keys(s.links)) {
		headers = append(headers, tar.Header{Name: name, Typeflag: tar.TypeSymlink, Mode: 0o777, Linkname: s.links[name]})
	}

	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, header := range headers {
		text := s.files[header.Name]
		// OVN reads a certificate again when its time changes, so each has one of its own, in the past.
		header.ModTime, header.Name = time.Unix(int64(crc32.ChecksumIEEE([]byte(header.Name+text))>>2)+1, 0), header.Name[1:]
		if err := writer.WriteHeader(&header); err != nil {
			return "", err
		}
		if _, err := writer.Write([]byte(text)); err != nil {
			return "", err
		}
	}
	err := writer.Close()
	return archive.String(), err
}
