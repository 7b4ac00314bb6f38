apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication:
  x509:
    clientCAFile: /etc/kubernetes/pki/ca.crt
clusterDNS: ["{{.Address}}"]
clusterDomain: cluster.local
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
oomScoreAdj: 0
# No image can be pulled again, and the disk is the machine's to manage.
imageGCHighThresholdPercent: 100
evictionHard:
  memory.available: 100Mi
localStorageCapacityIsolation: false
# Changed Secrets and ConfigMaps reach pods at this interval.
syncFrequency: 20s
# A cloud with every service needs more than the usual 110.
maxPods: 250
