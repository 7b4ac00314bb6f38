package injector

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// copiedAnnotation lists the labels that came from the node. The others are the pod's own, on which a selector may depend.
const copiedAnnotation = "c5c3.io/node-labels"

// copyLabels makes the pod's copies of these keys those of the node, and removes any other copy.
func copyLabels(pod *metav1.ObjectMeta, node map[string]string, keys []string) {
	for key := range strings.SplitSeq(pod.Annotations[copiedAnnotation], ",") {
		delete(pod.Labels, key)
	}
	delete(pod.Annotations, copiedAnnotation)

	var copied []string
	for _, key := range slices.Sorted(slices.Values(keys)) {
		if value, found := node[key]; found && !metav1.HasLabel(*pod, key) {
			metav1.SetMetaDataLabel(pod, key, value)
			copied = append(copied, key)
		}
	}
	if len(copied) > 0 {
		metav1.SetMetaDataAnnotation(pod, copiedAnnotation, strings.Join(copied, ","))
	}
}
