replicaCount: 3
image: {repository: r.example/operator, tag: "9", pullPolicy: Never}
imagePullSecrets: [{name: login}]
resources: {limits: {memory: 1Gi}}
nodeSelector: {role: control}
tolerations: [{key: control, operator: Exists}]
affinity:
  podAntiAffinity:
    requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]
metrics: {enabled: false}
clusterDomain: k8s.example
imageRegistry: r.example/a
agentImages: [one.example/, two.example/]
logLevel: debug
