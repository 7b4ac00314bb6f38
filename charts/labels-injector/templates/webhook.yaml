{{- /* The certificate is made here, since the injector may not change its webhook, and a pool need not have cert-manager. */ -}}
{{- $host := printf "labels-injector.%s.svc" .Release.Namespace }}
{{- $data := (lookup "v1" "Secret" .Release.Namespace "labels-injector").data }}
{{- if not $data }}
{{- $made := genSelfSignedCert $host nil (list $host) 3650 }}
{{- $data = dict "tls.crt" (b64enc $made.Cert) "tls.key" (b64enc $made.Key) }}
{{- end }}
apiVersion: v1
kind: Secret
metadata: {name: labels-injector, namespace: {{ .Release.Namespace | quote }}}
type: kubernetes.io/tls
data: {{ toJson $data }}
---
apiVersion: v1
kind: Service
metadata: {name: labels-injector, namespace: {{ .Release.Namespace | quote }}}
spec:
  selector: {app.kubernetes.io/name: labels-injector}
  ports: [{name: https, port: 443, targetPort: webhook}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: labels-injector}
webhooks:
  - name: labels-injector.c5c3.io
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods/binding]}]
    clientConfig:
      service: {name: labels-injector, namespace: {{ .Release.Namespace | quote }}, path: /bindings}
      caBundle: {{ get $data "tls.crt" }}
    failurePolicy: Ignore
    timeoutSeconds: 2
    sideEffects: NoneOnDryRun
    admissionReviewVersions: [v1]
