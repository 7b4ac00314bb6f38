apiVersion: v1
kind: Namespace
metadata:
  name: ceph
---
apiVersion: v1
kind: Service
metadata:
  name: mon
  namespace: ceph
spec:
  # Ceph's clients refuse a monitor behind another address.
  clusterIP: None
  selector:
    app.kubernetes.io/name: ceph
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: ceph
  namespace: ceph
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 60Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ceph
  namespace: ceph
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels:
      app.kubernetes.io/name: ceph
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ceph
    spec:
      # A monitor's address cannot change.
      hostNetwork: true
      securityContext: {fsGroup: 65534}
      containers:
        - name: ceph
          image: {{.Image}}
          # Without a share of the cores, the monitor stops answering while services start.
          resources: {requests: {cpu: 100m}}
          env:
            - {name: ADDRESS, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            - {name: CEPH_CONF, value: /var/lib/ceph/ceph.conf}
          startupProbe:
            exec: {command: [ceph, tell, osd.0, version]}
            periodSeconds: 2
            timeoutSeconds: 20
            failureThreshold: 100
          volumeMounts:
            - {name: data, mountPath: /var/lib/ceph}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: ceph}}
