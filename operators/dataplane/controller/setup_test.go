package controller

import (
	"archive/tar"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/testenv/awkward"
	"github.com/c5c3/c5c3/lib-common/workload"
)

// A quoted word, with only those escapes that systemd.syntax(7) lists, and no specifier.
var systemdWord = regexp.MustCompile(`^ ?("(?:[^"\\%\n]|%%|\\[abfnrtv\\"]|\\x[0-9a-f]{2}|\\u[0-9a-f]{4})*")`)

func wordsOf(t *testing.T, line string) (words []string) {
	t.Helper()
	for line != "" {
		match := systemdWord.FindStringSubmatch(line)
		require.NotNil(t, match, "systemd would misread %s", line)
		word, err := strconv.Unquote(match[1])
		require.NoError(t, err)
		words, line = append(words, strings.ReplaceAll(word, "%%", "%")), line[len(match[0]):]
	}
	return words
}

func sample(text string) agent {
	escaped := strings.ReplaceAll(text, "$", "$$")
	return agent{service: "nova", component: "compute", Bundle: workload.Bundle{
		Files: map[string]string{"nova.conf": text}, Live: map[string]string{"tls.key": text},
		Pod: corev1.PodSpec{Containers: []corev1.Container{{
			Name: "compute", Image: "nova", Command: []string{"echo", escaped}, Env: []corev1.EnvVar{{Name: "TEXT", Value: escaped}},
			VolumeMounts: []corev1.VolumeMount{{Name: "files", MountPath: workload.FilesDir, ReadOnly: true}},
		}}},
	}}
}

func setUp(t *testing.T, a agent) *setup {
	t.Helper()
	s := newSetup("owner", "uid", commonv1.ExternalHost{Name: "host", Address: "192.0.2.1"})
	require.NoError(t, s.add(a))
	return s
}

func TestTextReachesAHostUnchanged(t *testing.T) {
	for _, text := range append(awkward.Texts(200), "a\nExecStart=b", ";") {
		archive, err := setUp(t, sample(text)).archive()
		require.NoError(t, err)
		files := map[string]string{}
		reader := tar.NewReader(strings.NewReader(archive))
		for header, err := reader.Next(); err == nil; header, err = reader.Next() {
			content, err := io.ReadAll(reader)
			require.NoError(t, err)
			if header.Typeflag == tar.TypeReg {
				files[header.FileInfo().Name()] = string(content)
				assert.Equal(t, strings.HasSuffix(header.Name, ".service"), header.Mode&0o077 != 0, "others may read %s", header.Name)
			}
		}
		assert.Equal(t, text, files["nova.conf"])
		assert.Equal(t, text, files["tls.key"])

		starts := regexp.MustCompile(`(?m)^ExecStart=(.*)$`).FindAllStringSubmatch(files["c5c3-nova-compute.service"], -1)
		require.Len(t, starts, 1)
		require.Equal(t, ":", starts[0][1][:1], "or systemd would expand variables")
		words := wordsOf(t, starts[0][1][1:])
		assert.Equal(t, []string{"nova", "echo", text}, words[len(words)-3:])
		assert.Contains(t, words, "--env=TEXT="+text)
	}
}

func TestNewFilesRestartAnAgentAndNewCertificatesDoNot(t *testing.T) {
	renewed, changed := sample("a"), sample("a")
	renewed.Live["tls.key"], changed.Files["nova.conf"] = "b", "b"
	before := setUp(t, sample("a"))
	assert.Equal(t, before.Units, setUp(t, renewed).Units)
	assert.NotEqual(t, before.Live, setUp(t, renewed).Live)
	assert.NotEqual(t, before.Units, setUp(t, changed).Units)
}

func TestAnAgentThatAHostCannotRunIsRefused(t *testing.T) {
	for want, change := range map[string]func(*corev1.Container){
		"the volume token":  func(c *corev1.Container) { c.VolumeMounts[0] = corev1.VolumeMount{Name: "token", MountPath: "/token"} },
		"the variable TEXT": func(c *corev1.Container) { c.Env[0].ValueFrom = &corev1.EnvVarSource{} },
		"no command":        func(c *corev1.Container) { c.StartupProbe = &corev1.Probe{} },
	} {
		a := sample("a")
		change(&a.Pod.Containers[0])
		assert.ErrorContains(t, newSetup("owner", "uid", commonv1.ExternalHost{}).add(a), want)
	}
}
