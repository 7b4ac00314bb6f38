package controller

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"text/template"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/engine"
)

//go:embed files/agent.service
var unitText string

var unitTemplate = template.Must(template.New("unit").Funcs(template.FuncMap{"command": commandLine}).Parse(unitText))

// unit is a systemd service that runs one container of an agent's pod.
type unit struct {
	Name string `json:"name"`
	// Revision is a label of the container. A run restarts the unit unless that is the one that runs.
	Revision string `json:"revision"`
}

// commandLine follows a colon, which keeps systemd from expanding variables. Its escapes are Go's.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(strings.ReplaceAll(word, "%", "%%"))
	}
	return strings.Join(quoted, " ")
}

// plain undoes the escape with which a pod's spec keeps the kubelet from expanding a text.
func plain(text string) string { return strings.ReplaceAll(text, "$$", "$") }

func unsupported(container corev1.Container, what string) error {
	return engine.Blocked(engine.ReasonNotSupported, "the agent %s has %s, which this operator cannot give it: upgrade the dataplane operator", container.Name, what)
}

// addUnit takes the host's directory for each mount of a Secret.
func (s *setup) addUnit(a agent, container corev1.Container, places map[string]string) error {
	name := "c5c3-" + a.service + "-" + container.Name
	values := struct {
		Name        string
		Before      [][]string
		Run, Ready  []string
		StopSeconds int64
	}{Name: name, StopSeconds: *cmp.Or(a.Pod.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))}

	directories := []string{"mkdir", "-p"}
	for _, volume := range a.Pod.Volumes {
		if volume.HostPath != nil {
			directories = append(directories, volume.HostPath.Path)
		}
	}
	if len(directories) > 2 {
		values.Before = append(values.Before, directories)
	}
	for _, init := range a.Pod.InitContainers {
		arguments, err := s.arguments(a.Pod, init, places)
		if err != nil {
			return err
		}
		// Once the unit's cgroup is split, systemd could not start the next command in it.
		values.Before = append(values.Before, append([]string{"podman", "run", "--name=" + name, "--cgroups=disabled"}, arguments...))
	}
	if probe := container.StartupProbe; probe != nil && probe.Exec == nil {
		return unsupported(container, "a check that is no command")
	} else if probe != nil {
		values.Ready = append([]string{"sh", agentsDir + "/ready.sh", name}, probe.Exec.Command...)
	}
	arguments, err := s.arguments(a.Pod, container, places)
	if err != nil {
		return err
	}

	revision := engine.Digest(values, arguments, a.Inputs, unitText)
	if a.Dials {
		// The cloud may have dropped its records while there was no such resource, and an agent registers only when it starts.
		revision = engine.Digest(revision, s.uid)
	}
	values.Run = append([]string{"podman", "run", "--name=" + name, "--cgroups=split", "--label=io.c5c3.revision=" + revision}, arguments...)
	var text strings.Builder
	err = unitTemplate.Execute(&text, values)
	s.Units, s.files[unitsDir+"/"+name+".service"] = append(s.Units, unit{name + ".service", revision}), text.String()
	return err
}

// arguments make `podman run` do what the kubelet does for a privileged container on the host's network.
func (s *setup) arguments(pod corev1.PodSpec, container corev1.Container, places map[string]string) ([]string, error) {
	arguments := []string{
		"--rm", "--replace", "--pull=never", "--log-driver=none", "--http-proxy=false", "--privileged", "--user=0:0",
		"--network=host", "--hostname=" + s.host.Name, "--cgroupns=host", "--pids-limit=0",
	}
	if pod.HostPID {
		arguments = append(arguments, "--pid=host")
	}
	for _, alias := range pod.HostAliases {
		for _, name := range alias.Hostnames {
			arguments = append(arguments, "--add-host="+name+":"+alias.IP)
		}
	}
	for _, variable := range container.Env {
		value := plain(variable.Value)
		if from := variable.ValueFrom; from != nil {
			field := cmp.Or(from.FieldRef, &corev1.ObjectFieldSelector{}).FieldPath
			if value = map[string]string{"spec.nodeName": s.host.Name, "status.hostIP": s.host.Address}[field]; value == "" {
				return nil, unsupported(container, "the variable "+variable.Name)
			}
		}
		arguments = append(arguments, "--env="+variable.Name+"="+value)
	}
	for _, mount := range container.VolumeMounts {
		i := slices.IndexFunc(pod.Volumes, func(volume corev1.Volume) bool { return volume.Name == mount.Name })
		source, mode := places[mount.MountPath], "rw"
		switch {
		case i >= 0 && pod.Volumes[i].EmptyDir != nil && mount.MountPath == "/tmp":
			continue // The container's own will do.
		case i >= 0 && pod.Volumes[i].HostPath != nil:
			source = pod.Volumes[i].HostPath.Path
		case source == "":
			return nil, unsupported(container, "the volume "+mount.Name)
		}
		if mount.ReadOnly {
			mode = "ro"
		} else if mount.MountPropagation != nil && *mount.MountPropagation == corev1.MountPropagationBidirectional {
			mode = "rshared"
		}
		arguments = append(arguments, "--volume="+source+":"+mount.MountPath+":"+mode)
	}
	arguments = append(arguments, "--entrypoint=", container.Image)
	for _, word := range container.Command {
		arguments = append(arguments, plain(word))
	}
	return arguments, nil
}
