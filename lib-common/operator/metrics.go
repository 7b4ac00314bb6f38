package operator

import (
	"context"
	"net/http"
	"strings"

	"github.com/go-logr/logr"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// +kubebuilder:rbac:groups=authentication.k8s.io,resources=tokenreviews,verbs=create
// +kubebuilder:rbac:groups=authorization.k8s.io,resources=subjectaccessreviews,verbs=create

// GuardMetrics serves metrics only to a token that may get their path. controller-runtime's own filter
// would link the API server, with gRPC and CEL, into every operator.
func GuardMetrics(config *rest.Config, httpClient *http.Client) (metricsserver.Filter, error) {
	cluster, err := client.New(config, client.Options{HTTPClient: httpClient})
	return func(log logr.Logger, metrics http.Handler) (http.Handler, error) {
		return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			token, found := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
			status := http.StatusUnauthorized
			if found && token != "" {
				var err error
				if status, err = review(request.Context(), cluster, token, request.URL.Path); err != nil {
					log.Error(err, "cannot review a request for metrics")
				}
			}
			if status != http.StatusOK {
				http.Error(w, http.StatusText(status), status)
				return
			}
			metrics.ServeHTTP(w, request)
		}), nil
	}, err
}

func review(ctx context.Context, cluster client.Client, token, path string) (int, error) {
	identity := &authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
	if err := cluster.Create(ctx, identity); err != nil {
		return http.StatusInternalServerError, err
	} else if !identity.Status.Authenticated {
		return http.StatusUnauthorized, nil
	}
	user := identity.Status.User
	access := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		NonResourceAttributes: &authorizationv1.NonResourceAttributes{Path: path, Verb: "get"},
	}}
	for key, values := range user.Extra {
		access.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := cluster.Create(ctx, access); err != nil {
		return http.StatusInternalServerError, err
	} else if !access.Status.Allowed {
		return http.StatusForbidden, nil
	}
	return http.StatusOK, nil
}
