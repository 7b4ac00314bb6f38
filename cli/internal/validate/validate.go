// Package validate finds what the API server and the operators would refuse in a file, without a cluster.
package validate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/c5c3/c5c3/cli/internal/manifest"
	"github.com/c5c3/c5c3/cli/internal/schema"
	"github.com/c5c3/c5c3/cli/operators"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/catalog"
	"github.com/c5c3/c5c3/lib-common/operator"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/suggest"
	c5c3v1 "github.com/c5c3/c5c3/orchestrator/api/v1alpha1"
	orchestrator "github.com/c5c3/c5c3/orchestrator/controller"
)

// Checker checks documents.
type Checker struct {
	// CustomImages turns findings about options into warnings.
	CustomImages bool
}

// IsOurs also takes a document for ours if its group is one of ours, mistyped.
func IsOurs(document manifest.Document) bool {
	return !strings.HasPrefix(document.GetAPIVersion(), "crossplane.") && strings.Contains(document.GetAPIVersion(), "c5c3")
}

// Check returns a document's problems in the order of their lines.
func (c Checker) Check(ctx context.Context, document manifest.Document) (problems []manifest.Problem) {
	for _, f := range c.check(ctx, document.DeepCopy()) {
		problem := document.Problem(f.field, f.message)
		if problem.Warning = f.warning; !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	slices.SortStableFunc(problems, func(a, b manifest.Problem) int {
		return cmp.Or(a.Line-b.Line, cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	return problems
}

type finding struct {
	field, message string
	warning        bool
}

func (c Checker) check(ctx context.Context, object *unstructured.Unstructured) (findings []finding) {
	kind := schema.Of(object.GroupVersionKind())
	if kind == nil {
		return []finding{unknownKind(object)}
	}
	isCloud := kind.Kind == "ControlPlane"
	if isCloud {
		findings = checkServiceNames(object)
	}
	usable := true
	for _, err := range kind.Admit(ctx, object, nil) {
		// What has the wrong type breaks its other rules too.
		if f := explain(err); !slices.ContainsFunc(findings, func(other finding) bool {
			return other.field == f.field && strings.HasPrefix(other.message, "must be of type")
		}) {
			findings = append(findings, f)
		}
		usable = usable && strings.HasPrefix(err.Detail, "unknown field")
	}
	findings = append(findings, c.checkOptions(object)...)
	if !usable {
		return findings
	}
	object.SetNamespace(cmp.Or(object.GetNamespace(), "default"))
	if isCloud {
		return append(findings, c.checkCloud(ctx, object)...)
	}
	if err := askOperator(object); err != nil {
		findings = append(findings, refusal(err))
	}
	return findings
}

func unknownKind(object *unstructured.Unstructured) finding {
	given := object.GroupVersionKind()
	names := map[string]*schema.Kind{}
	for _, group := range schema.Groups() {
		for _, kind := range schema.KindsIn(group) {
			names[kind.Kind] = kind
		}
	}
	if kind := names[given.Kind]; kind != nil {
		return finding{field: "apiVersion", message: "for a " + kind.Kind + " it is " + kind.GroupVersion().String()}
	}
	return finding{field: "kind", message: "unknown kind" + suggest.Hint(suggest.Nearest(given.Kind, maps.Keys(names)))}
}

// checkServiceNames drops the unknown ones, of which the CRD's rule could only say that there is one.
func checkServiceNames(plane *unstructured.Unstructured) (findings []finding) {
	var names []string
	for _, service := range catalog.All() {
		names = append(names, service.Name)
	}
	value, _, _ := unstructured.NestedFieldNoCopy(plane.Object, "spec", "services")
	services, _ := value.(map[string]any)
	for name, overlay := range services {
		if at := "spec.services." + name; !slices.Contains(names, name) {
			findings = append(findings, finding{field: at, message: "unknown service" + suggest.Hint(suggest.Nearest(name, slices.Values(names)))})
			delete(services, name)
		} else if overlay == nil {
			findings = append(findings, finding{at, "Kubernetes drops a field without a value: write {} to enable the service", true})
		}
	}
	return findings
}

var typeError = regexp.MustCompile(`^.* in body (must be of type (\w+))(?:: "(\w+)")?`)

func explain(err *field.Error) finding {
	f := finding{field: strings.TrimPrefix(err.Field, "<nil>"), message: err.Detail}
	match := typeError.FindStringSubmatch(err.Detail)
	_, rule, inBody := strings.Cut(err.Detail, " in body ")
	switch {
	case match != nil:
		if f.message = match[1]; match[2] == "string" && match[3] != "object" && match[3] != "array" {
			f.message += ": put it in quotes"
		}
	case inBody:
		f.message = rule
	case err.Type == field.ErrorTypeNotSupported:
		given, _ := err.BadValue.(string)
		_, choices, _ := strings.Cut(strings.ReplaceAll(err.Detail, `"`, ""), ": ")
		f.message = "must be one of " + choices + suggest.Hint(suggest.Nearest(given, strings.SplitSeq(choices, ", ")))
	case err.Type == field.ErrorTypeRequired:
		f.message = cmp.Or(err.Detail, "is required")
	case err.Detail == "":
		f.message = err.ErrorBody()
	}
	if f.field == "" {
		return refusal(errors.New(f.message))
	}
	return f
}

var namedField = regexp.MustCompile(`\b(?:spec|metadata)(?:\.\w[\w-]*|\[[^]]+])+`)

// refusal places an operator's words at the first field that they name.
func refusal(err error) finding {
	message := err.Error()
	named := namedField.FindString(message)
	return finding{field: cmp.Or(named, "spec"), message: strings.TrimLeft(strings.TrimPrefix(message, named), ": ")}
}

func (c Checker) checkOptions(object *unstructured.Unstructured) (findings []finding) {
	var view struct {
		Spec struct {
			Config commonv1.Config `json:"config"`
		} `json:"spec"`
	}
	if steps.Convert(object, &view) != nil {
		return nil // The schema has said why.
	}
	file, _ := osloconf.FromSpec(view.Spec.Config) // The operator says why.
	for _, found := range osloconf.KnownTo(strings.ToLower(object.GetKind())).Check(file) {
		at := strings.TrimSuffix("spec.config."+found.Section+"."+found.Option, ".")
		findings = append(findings, finding{at, found.Message, found.Deprecated || c.CustomImages})
	}
	return findings
}

func askOperator(object *unstructured.Unstructured) error {
	settings := operator.DefaultSettings()
	for _, o := range append(operators.OfServices(), orchestrator.Operator()) {
		for _, controller := range o.Controllers(settings) {
			if resource := controller.NewResource(); reflect.TypeOf(resource).Elem().Name() == object.GetKind() {
				if err := steps.Convert(object, resource); err != nil {
					return err
				}
				return controller.Check(resource)
			}
		}
	}
	return nil
}

// checkCloud checks each service's resource as the ControlPlane would write it.
func (c Checker) checkCloud(ctx context.Context, object *unstructured.Unstructured) []finding {
	var plane c5c3v1.ControlPlane
	if err := steps.Convert(object, &plane); err != nil {
		return []finding{refusal(err)}
	}
	parts, err := orchestrator.Parts(&plane, operator.DefaultSettings())
	if err != nil {
		return []finding{refusal(err)}
	}
	findings := make([][]finding, len(parts))
	var checks sync.WaitGroup
	for i, part := range parts {
		checks.Go(func() {
			if part.Refusal != nil {
				findings[i] = []finding{{field: part.Field, message: part.Refusal.Error()}}
				return
			}
			for _, f := range c.check(ctx, part.Resource) {
				f.field = part.Field + strings.TrimPrefix(strings.TrimPrefix(f.field, "metadata.name"), "spec")
				findings[i] = append(findings[i], f)
			}
		})
	}
	checks.Wait()
	return slices.Concat(findings...)
}
