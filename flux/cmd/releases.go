package main

import (
	"path/filepath"
	"time"

	helmv2 "github.com/fluxcd/helm-controller/api/v2"
	sourcev1 "github.com/fluxcd/source-controller/api/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/c5c3/c5c3/charts"
)

// registry is filled in by Flux, from flux/settings.
const registry = "${registry}"

func writeReleases(all []charts.Chart) error {
	clusters := map[string]map[string][]any{}
	for _, chart := range all {
		if clusters[chart.Cluster()] == nil {
			clusters[chart.Cluster()] = map[string][]any{}
		}
		clusters[chart.Cluster()][chart.Name+".yaml"] = []any{sourceOf(chart), releaseOf(chart)}
	}
	for cluster, files := range clusters {
		if err := writeDirectory(filepath.Join("flux", "apps", "c5c3", cluster), files); err != nil {
			return err
		}
	}
	return nil
}

func metaOf(chart charts.Chart) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: "flux-system", Name: chart.Name}
}

func sourceOf(chart charts.Chart) sourcev1.OCIRepository {
	return sourcev1.OCIRepository{
		TypeMeta:   metav1.TypeMeta{APIVersion: sourcev1.GroupVersion.String(), Kind: sourcev1.OCIRepositoryKind},
		ObjectMeta: metaOf(chart),
		Spec: sourcev1.OCIRepositorySpec{
			URL: "oci://" + registry + "/charts/" + chart.Name, Reference: &sourcev1.OCIRepositoryRef{Tag: chart.Version}, Interval: metav1.Duration{Duration: time.Hour},
			LayerSelector: &sourcev1.OCILayerSelector{MediaType: "application/vnd.cncf.helm.chart.content.v1.tar+gzip", Operation: sourcev1.OCILayerCopy},
		},
	}
}

// releaseOf depends on no other release, since an operator notices a CRD that comes later.
func releaseOf(chart charts.Chart) helmv2.HelmRelease {
	// A rollback would put an older CRD over resources that may use the new fields.
	retry := string(helmv2.ActionStrategyRetryOnFailure)
	return helmv2.HelmRelease{
		TypeMeta:   metav1.TypeMeta{APIVersion: helmv2.GroupVersion.String(), Kind: helmv2.HelmReleaseKind},
		ObjectMeta: metaOf(chart),
		Spec: helmv2.HelmReleaseSpec{
			ChartRef: &helmv2.CrossNamespaceSourceReference{Kind: sourcev1.OCIRepositoryKind, Name: chart.Name},
			Interval: metav1.Duration{Duration: 30 * time.Minute}, ReleaseName: chart.Name, TargetNamespace: "c5c3-system",
			Install:        &helmv2.Install{CreateNamespace: true, Strategy: &helmv2.InstallStrategy{Name: retry}},
			Upgrade:        &helmv2.Upgrade{Strategy: &helmv2.UpgradeStrategy{Name: retry}},
			DriftDetection: &helmv2.DriftDetection{Mode: helmv2.DriftDetectionEnabled},
			Values:         &apiextensionsv1.JSON{Raw: []byte(`{"imageRegistry": "` + registry + `"}`)},
		},
	}
}
