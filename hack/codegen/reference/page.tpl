{{- /* Several groups have a type of the same name, so each anchor starts with its module's. */ -}}
{{- define "anchor" }}{{ .Package | dir | dir | base }}-{{ lower .Name }}{{ end }}

{{- define "link" }}
  {{- if .ValueType }}map of {{ template "link" .ValueType }}
  {{- else if hasPrefix "[]" .String }}list of {{ template "link" .UnderlyingType }}
  {{- else if hasPrefix "*" .String }}{{ template "link" .UnderlyingType }}
  {{- else if hasPrefix "github.com/c5c3/" .Package }}[{{ .Name }}](#{{ template "anchor" . }})
  {{- else }}{{ .Name }}
  {{- end }}
{{- end }}

{{- define "limits" }}
  {{- range .Validation }}{{ if regexMatch "^(Enum|Minimum|Maximum|MaxItems):" . }} {{ . }}.{{ end }}{{ end }}
{{- end }}

{{- define "gvList" }}
{{- range . }}
## {{ .GroupVersionString }}
{{ range .SortedTypes }}
### <a id="{{ template "anchor" . }}"></a>{{ .Name }}

{{ .Doc | trim | replace "\n" " " }}{{ template "limits" . }}
{{ if .Members }}
| Field | Type | Description |
|---|---|---|
{{- range .Members }}
| `{{ .Name }}` | {{ template "link" .Type }} | {{ .Doc | trim | replace "\n" " " }}
  {{- if and .Default (ne .Default "{  }") }} Default: `{{ .Default }}`.{{ end }}{{ template "limits" . }} |
{{- end }}
{{ end }}
{{- end }}
{{- end }}
{{- end }}
