{{- $registry := ((.Values.global).operators).imageRegistry | default .Values.imageRegistry -}}
apiVersion: apps/v1
kind: Deployment
metadata: {name: labels-injector, namespace: {{ .Release.Namespace | quote }}}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels: {app.kubernetes.io/name: labels-injector}
  template:
    metadata:
      labels: {app.kubernetes.io/name: labels-injector, app.kubernetes.io/part-of: c5c3}
    spec:
      serviceAccountName: labels-injector
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      {{- range $field, $value := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" }}
      {{ $field }}: {{ toJson $value }}
      {{- end }}
      volumes: [{name: webhook, secret: {secretName: labels-injector}}]
      containers:
        - name: injector
          image: {{ printf "%s:%s" (.Values.image.repository | default (printf "%s/labels-injector" $registry)) (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [{{ printf "--labels=%s" (join "," .Values.labels) | quote }}]
          ports: [{name: webhook, containerPort: 9443}]
          volumeMounts: [{name: webhook, mountPath: /etc/webhook, readOnly: true}]
          readinessProbe: {httpGet: {path: /readyz, port: 8081}, timeoutSeconds: 5}
          resources: {{ toJson .Values.resources }}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
