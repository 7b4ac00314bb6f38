# A Valkey with one Sentinel, both behind one password as SAP's operator sets them up.
apiVersion: v1
kind: Namespace
metadata: {name: valkey}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: valkey, namespace: valkey}
data:
  valkey.conf: |
    requirepass "PASSWORD"
    save ""
  sentinel.conf: |
    requirepass "PASSWORD"
    sentinel resolve-hostnames yes
    sentinel monitor myprimary valkey.valkey.svc.cluster.local 6379 1
    sentinel auth-pass myprimary "PASSWORD"
---
apiVersion: v1
kind: Service
metadata: {name: valkey, namespace: valkey}
spec:
  selector: {app: valkey}
  ports: [{name: valkey, port: 6379}, {name: sentinel, port: 26379}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: valkey, namespace: valkey}
spec:
  selector:
    matchLabels: {app: valkey}
  template:
    metadata:
      labels: {app: valkey}
    spec:
      volumes: [{name: config, configMap: {name: valkey}}]
      containers:
        - name: valkey
          image: ghcr.io/c5c3/valkey:8.1
          command: [valkey-server, /config/valkey.conf]
          volumeMounts: [{name: config, mountPath: /config}]
        - name: sentinel
          image: ghcr.io/c5c3/valkey:8.1
          command: [sh, -c, "cp /config/sentinel.conf /tmp && exec valkey-server /tmp/sentinel.conf --sentinel"]
          volumeMounts: [{name: config, mountPath: /config}]
---
apiVersion: v1
kind: Secret
metadata: {name: valkey-direct, namespace: openstack}
stringData: {host: valkey.valkey, password: "PASSWORD"}
---
apiVersion: v1
kind: Secret
metadata: {name: valkey-sentinel, namespace: openstack}
stringData: {host: valkey.valkey, password: "PASSWORD", primaryName: myprimary}
