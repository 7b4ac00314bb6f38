package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/c5c3/c5c3/cli/internal/redact"
	"github.com/c5c3/c5c3/lib-common/steps"
)

// Diff is the change of a file in some workloads' pods.
type Diff struct {
	File      string   `json:"file"`
	Workloads []string `json:"workloads"`
	// Lines start with + or -, or are the section that those stand in.
	Lines []string `json:"lines"`
}

// isRendered is true of the Secrets that hold pods' files, and are named after them.
func isRendered(object *unstructured.Unstructured) bool {
	return object.GroupVersionKind() == steps.SecretKind && object.Object["immutable"] == true
}

func (plan *Plan) addDiffs(o *overlay, before, after *unstructured.Unstructured, redactor *redact.Redactor) {
	filesOf := func(object *unstructured.Unstructured, in map[key]*unstructured.Unstructured) map[string]string {
		files := map[string]string{}
		for _, volume := range workloadOf(object).Spec.Template.Spec.Volumes {
			var secret corev1.Secret
			if volume.Secret == nil {
				continue
			}
			k := key{steps.SecretKind, client.ObjectKey{Namespace: object.GetNamespace(), Name: volume.Secret.SecretName}}
			if _, err := o.find(context.Background(), k); err == nil && in[k] != nil && isRendered(in[k]) && steps.Convert(in[k], &secret) == nil {
				for name, content := range secret.Data {
					files[name] = string(content)
				}
			}
		}
		return files
	}
	old, current := filesOf(before, o.original), filesOf(after, o.objects)
	for _, name := range keysOfBoth(old, current) {
		if old[name] == current[name] {
			continue
		}
		lines := changedLines(name, old[name], current[name], redactor)
		if i := slices.IndexFunc(plan.Config, func(d Diff) bool { return d.File == name && slices.Equal(d.Lines, lines) }); i >= 0 {
			plan.Config[i].Workloads = append(plan.Config[i].Workloads, after.GetName())
		} else {
			plan.Config = append(plan.Config, Diff{name, []string{after.GetName()}, lines})
		}
	}
}

func keysOfBoth[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

// changedLines compares before it hides, so that a new password shows as a change.
func changedLines(name, before, after string, redactor *redact.Redactor) (lines []string) {
	if !slices.ContainsFunc([]string{".conf", ".ini", ".cnf", ".yaml", ".json"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
		return []string{"(its content changes)"}
	}
	const wholeFile = 1 << 20
	whole, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), wholeFile) // The edits are its own.
	section := ""
	for _, hunk := range whole.Hunks {
		for _, line := range hunk.Lines {
			content := redactor.Text(strings.TrimSuffix(line.Content, "\n"))
			switch mark := map[udiff.OpKind]string{udiff.Delete: "-", udiff.Insert: "+"}[line.Kind]; {
			case strings.HasPrefix(content, "[") && mark == "":
				section = " " + content
			case mark != "" && content != "":
				if section != "" && !strings.HasPrefix(content, "[") {
					lines = append(lines, section)
				}
				lines, section = append(lines, mark+content), ""
			}
		}
	}
	return lines
}

// changedFields passes over a pod template's details, since the restart and the files' differences say more.
func changedFields(before, after *unstructured.Unstructured, redactor *redact.Redactor) (fields []string) {
	var compare func(path string, old, current, oldShown, currentShown any)
	compare = func(path string, old, current, oldShown, currentShown any) {
		oldMap, wasMap := old.(map[string]any)
		currentMap, isMap := current.(map[string]any)
		oldList, _ := old.([]any)
		switch {
		case equality.Semantic.DeepEqual(old, current) || slices.Contains([]string{".metadata", ".status", ".spec.volumeName"}, path):
		case path == ".spec.updateStrategy" && current == nil: // It was applied empty, and has the API server's defaults.
		case path == ".spec.template" && isWorkload(after):
			fields = append(fields, changedPods(workloadOf(before), workloadOf(after))...)
		case (wasMap || old == nil) && (isMap || current == nil) && len(oldMap)+len(currentMap) > 0:
			oldShown, _ := oldShown.(map[string]any)
			currentShown, _ := currentShown.(map[string]any)
			for _, name := range keysOfBoth(oldMap, currentMap) {
				compare(path+"."+name, oldMap[name], currentMap[name], oldShown[name], currentShown[name])
			}
		case strings.HasPrefix(path, ".data"):
			fields = append(fields, path[1:])
		// The API server fills in defaults, which an operator's own object lacks.
		case before.GroupVersionKind().Group != "c5c3.io" && !strings.HasSuffix(before.GroupVersionKind().Group, ".c5c3.io") && onlyDefaults(old, current):
		case len(oldList) > 0 && !slices.ContainsFunc([]any{current, oldShown, currentShown}, func(list any) bool { return lengthOf(list) != len(oldList) }):
			for i := range oldList {
				compare(fmt.Sprintf("%s[%d]", path, i), oldList[i], current.([]any)[i], oldShown.([]any)[i], currentShown.([]any)[i])
			}
		default:
			fields = append(fields, fmt.Sprintf("%s: %s → %s", path[1:], brief(oldShown), brief(currentShown)))
		}
	}
	compare("", before.Object, after.Object, redactor.Object(before.Object), redactor.Object(after.Object))
	return fields
}

func lengthOf(value any) int {
	list, _ := value.([]any)
	return len(list)
}

// onlyDefaults reports whether a false is left out, or two lists differ in nothing but fields that the new one's items leave out.
func onlyDefaults(old, current any) bool {
	return (old == false && current == nil) || (lengthOf(old) > 0 && lengthOf(old) == lengthOf(current) && equality.Semantic.DeepDerivative(current, old))
}

func changedPods(before, after workload) []string {
	if before.revision() == after.revision() {
		return nil
	}
	if old, current := before.Spec.Template.Spec.Containers[0].Image, after.Spec.Template.Spec.Containers[0].Image; old != current {
		return []string{fmt.Sprintf("image: %s → %s", old, current)}
	}
	return []string{"spec.template"}
}

func brief(value any) string {
	const longest = 100
	if value == nil {
		return "unset"
	}
	text, err := json.Marshal(value)
	if runes := []rune(string(text)); err != nil || len(runes) > longest {
		return string(runes[:min(len(runes), longest)]) + "…"
	}
	return string(text)
}
