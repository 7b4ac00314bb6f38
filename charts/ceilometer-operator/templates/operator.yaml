{{ include "c5c3.operator" . }}
