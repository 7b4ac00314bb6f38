//go:build e2e

package main

import (
	"archive/tar"
	"io"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/c5c3/c5c3/images"
)

func filesOf(t *testing.T, image string) (files []string) {
	t.Helper()
	reference, err := name.ParseReference(image)
	require.NoError(t, err)
	pulled, err := remote.Image(reference, remote.WithContext(t.Context()))
	require.NoError(t, err)
	content := mutate.Extract(pulled)
	defer content.Close()
	for archive := tar.NewReader(content); ; {
		header, err := archive.Next()
		if err == io.EOF {
			return files
		}
		require.NoError(t, err)
		files = append(files, header.Name)
	}
}

func TestATagPublishesOneOperatorAlone(t *testing.T) {
	r, version := startRegistry(t), versionOf(t, "placement-operator")
	output, err := r.release(t, "operators/placement/v"+version)
	require.NoError(t, err, output)
	assert.ElementsMatch(t, []string{"ours/placement-operator", "ours/charts/placement-operator"}, r.repositories(t))
	image := r.host + "/ours/placement-operator:" + version
	assert.Contains(t, r.rendered(t, "placement-operator"), `image: "`+image+`"`)
	assert.Contains(t, filesOf(t, image), "manager")
}

func TestTheFunctionIsPublishedAsAPackage(t *testing.T) {
	builder, err := images.NewBuilder(images.Options{Workspace: workspace})
	require.NoError(t, err)
	reference, err := builder.Reference("c5c3-function")
	require.NoError(t, err)
	r := startRegistry(t)
	output, err := r.release(t, "orchestrator/function/"+reference.TagStr())
	require.NoError(t, err, output)
	assert.Equal(t, []string{"ours/c5c3-function"}, r.repositories(t))
	assert.Subset(t, filesOf(t, r.host+"/ours/c5c3-function:"+reference.TagStr()), []string{"manager", "package.yaml"})
}
