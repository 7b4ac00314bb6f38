---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: controlplanes.c5c3.io
spec:
  group: c5c3.io
  names:
    categories:
    - c5c3
    kind: ControlPlane
    listKind: ControlPlaneList
    plural: controlplanes
    singular: controlplane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.readyServices
      name: Services
      type: string
    - jsonPath: .status.upgrade.progress
      name: Upgrade
      type: string
    - jsonPath: .status.backup.last.time
      name: Backup
      priority: 1
      type: date
    - jsonPath: .status.endpoint
      name: Endpoint
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: ControlPlane is a whole OpenStack cloud.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            default: {}
            description: ControlPlaneSpec is the desired state of a cloud. Left empty,
              it is Keystone, Glance, Placement, Neutron with OVN, and Nova.
            properties:
              backup:
                description: Backup, if set, backs the cloud up on a schedule, before
                  an upgrade, and when the annotation c5c3.io/backup changes.
                properties:
                  image:
                    description: Image replaces the default image, `<operator's registry>/backup`.
                    properties:
                      pullPolicy:
                        description: PullPolicy is IfNotPresent unless set.
                        enum:
                        - Always
                        - IfNotPresent
                        - Never
                        type: string
                      pullSecrets:
                        description: PullSecrets name the registry credentials, in
                          the resource's namespace.
                        items:
                          description: SecretRef names a Secret in the resource's
                            namespace.
                          properties:
                            name:
                              description: Name is the Secret's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                      repository:
                        description: Repository is the image's name without a tag.
                        maxLength: 255
                        pattern: ^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                        type: string
                      tag:
                        description: Tag may end in a digest, as in `2025.1@sha256:...`.
                        pattern: ^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$
                        type: string
                    type: object
                  keep:
                    default: {}
                    description: Keep says which backups stay.
                    properties:
                      daily:
                        description: Daily keeps the newest of each of this many days
                          that have one.
                        format: int32
                        minimum: 0
                        type: integer
                      last:
                        default: 7
                        description: Last is how many of the newest stay.
                        format: int32
                        minimum: 1
                        type: integer
                      monthly:
                        description: Monthly does so for months.
                        format: int32
                        minimum: 0
                        type: integer
                      weekly:
                        description: Weekly does so for weeks.
                        format: int32
                        minimum: 0
                        type: integer
                    type: object
                  keySecretRef:
                    description: |-
                      KeySecretRef holds the key that encrypts them, of which you keep a copy elsewhere. Unset, one is generated
                      in the operator's own namespace, in the Secret `<namespace>.<name>.backup-key`.
                    properties:
                      key:
                        default: password
                        description: Key is the key in the Secret.
                        type: string
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: NodeSelector limits the pods to nodes with these
                      labels.
                    type: object
                  priorityClassName:
                    description: PriorityClassName is the pods' priority class.
                    type: string
                  resources:
                    description: Resources replaces the default requests of the component's
                      containers.
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                    type: object
                  s3:
                    description: S3 keeps them in a bucket.
                    properties:
                      bucket:
                        description: Bucket is created if it does not exist.
                        pattern: ^[a-z0-9][-.a-z0-9]{1,61}[a-z0-9]$
                        type: string
                      endpoint:
                        description: Endpoint is the service's address, such as https://s3.eu-central-1.amazonaws.com.
                        maxLength: 2048
                        pattern: ^https?://[^\s/@]+(/\S*)?$
                        type: string
                      prefix:
                        description: Prefix starts each key. The default is `<namespace>/<name>`.
                        maxLength: 255
                        pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*(/[A-Za-z0-9][-_.A-Za-z0-9]*)*$
                        type: string
                      region:
                        description: Region is asked of the service unless set.
                        pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]{0,62}$
                        type: string
                      secretRef:
                        description: SecretRef holds `accessKeyId`, `secretAccessKey`
                          and, for a private CA, `ca.crt`.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                    required:
                    - bucket
                    - endpoint
                    - secretRef
                    type: object
                  schedule:
                    description: Schedule is a cron expression, in UTC. Without it
                      there are backups only on demand, and before an upgrade.
                    maxLength: 255
                    type: string
                  tolerations:
                    description: Tolerations let the pods run on tainted nodes.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          description: |-
                            Effect indicates the taint effect to match. Empty means match all taint effects.
                            When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                          type: string
                        key:
                          description: |-
                            Key is the taint key that the toleration applies to. Empty means match all taint keys.
                            If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                          type: string
                        operator:
                          description: |-
                            Operator represents a key's relationship to the value.
                            Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                            Exists is equivalent to wildcard for value, so that a pod can
                            tolerate all taints of a particular category.
                            Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                          type: string
                        tolerationSeconds:
                          description: |-
                            TolerationSeconds represents the period of time the toleration (which must be
                            of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                            it is not set, which means tolerate the taint forever (do not evict). Zero and
                            negative values will be treated as 0 (evict immediately) by the system.
                          format: int64
                          type: integer
                        value:
                          description: |-
                            Value is the taint value the toleration matches to.
                            If the operator is Exists, the value should be empty, otherwise just a regular string.
                          type: string
                      type: object
                    type: array
                  volume:
                    description: Volume keeps the backups on a PersistentVolume, whose
                      reclaim policy is set to Retain.
                    properties:
                      claimName:
                        description: ClaimName names a claim of your own to use instead.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                      size:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Size can grow where the storage class allows
                          it. The default is 10Gi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      storageClass:
                        description: StorageClass is the cluster's default unless
                          set. It cannot change once the volume exists.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: claimName names an existing claim, so no other field
                        may be set
                      rule: '!has(self.claimName) || !(has(self.size) || has(self.storageClass))'
                type: object
                x-kubernetes-validations:
                - message: set exactly one of volume and s3
                  rule: has(self.volume) != has(self.s3)
              compute:
                description: Compute gives the cloud hypervisors in other clusters.
                properties:
                  access:
                    description: Access is how the pools' nodes and the data plane's
                      hosts reach the broker, OVN and the APIs.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations go on each Service, to pick an internal
                          range of addresses, say.
                        maxProperties: 32
                        type: object
                      loadBalancerClass:
                        description: LoadBalancerClass picks a load balancer. Kubernetes
                          does not let it change.
                        maxLength: 316
                        type: string
                      type:
                        description: Type is LoadBalancer unless set, and that has
                          to give IP addresses. ClusterIP is for a network that routes
                          those.
                        enum:
                        - LoadBalancer
                        - ClusterIP
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: loadBalancerClass needs the type LoadBalancer
                      rule: '!has(self.loadBalancerClass) || !has(self.type) || self.type
                        == ''LoadBalancer'''
                  hypervisorClusters:
                    description: HypervisorClusters names HypervisorPools. Each becomes
                      an availability zone. One that is removed here is left once
                      it has no server.
                    items:
                      description: PoolName is the name of a HypervisorPool, and of
                        its availability zone.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: set
                    x-kubernetes-validations:
                    - message: external is the pool of spec.dataPlane, and no HypervisorPool
                      rule: '!(''external'' in self)'
                  localNodes:
                    description: 'LocalNodes is true unless set: the hypervisors of
                      the ControlPlane''s own cluster are used too. Turned off, they
                      are left once all are empty.'
                    type: boolean
                  maxNodesPerPool:
                    description: MaxNodesPerPool is how many nodes to claim in each.
                      Unset, it is all that are free.
                    format: int32
                    minimum: 0
                    type: integer
                type: object
              cortex:
                description: Cortex enables and adjusts the external scheduler, and
                  has Nova ask it. It never makes the cloud unready.
                properties:
                  enabled:
                    description: Enabled is true unless set.
                    type: boolean
                type: object
                x-kubernetes-preserve-unknown-fields: true
              dataPlane:
                description: DataPlane enables and adjusts an OpenStackDataPlane,
                  for hosts outside Kubernetes. It never makes the cloud unready.
                properties:
                  enabled:
                    description: Enabled is true unless set.
                    type: boolean
                type: object
                x-kubernetes-preserve-unknown-fields: true
              deletionPolicy:
                description: |-
                  DeletionPolicy says what becomes of databases, volumes, keys and passwords when this resource is deleted
                  or a service is disabled. The default is Retain.
                enum:
                - Retain
                - Delete
                type: string
              global:
                default: {}
                description: Global holds the settings that all services share.
                properties:
                  expose:
                    description: |-
                      Expose, if set, gives each API an address outside the cluster, and the catalog's public endpoints follow.
                      Without certSecretRef, the certificate is issued into the Secret `<name>-public-tls`.
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        description: Annotations go on each Ingress, HTTPRoute or
                          LoadBalancer Service.
                        type: object
                      certSecretRef:
                        description: CertSecretRef holds `tls.crt` and `tls.key` for
                          the public names. A Gateway's listener has to name it too.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      domain:
                        description: Domain gives each API the host name `<service>.<domain>`,
                          and Nova's consoles `nova-console-proxy.<domain>`.
                        maxLength: 200
                        pattern: ^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$
                        type: string
                      gateway:
                        description: Gateway attaches an HTTPRoute for each API to
                          this Gateway, with a BackendTLSPolicy if the pods use TLS.
                        properties:
                          name:
                            description: Name is the object's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                          namespace:
                            description: Namespace is the resource's own unless set.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                          sectionName:
                            description: SectionName picks one of its listeners.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      host:
                        description: Host is one name or IP address for all APIs,
                          each on its usual port. Their LoadBalancers have to share
                          an address.
                        maxLength: 253
                        type: string
                        x-kubernetes-validations:
                        - message: must be a host name or an IP address
                          rule: isIP(self) || !format.dns1123Subdomain().validate(self).hasValue()
                      ingress:
                        description: Ingress makes an Ingress for each API.
                        properties:
                          className:
                            description: ClassName is the cluster's default unless
                              set.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        type: object
                      loadBalancer:
                        description: LoadBalancer makes a Service of that type for
                          each API. The pods then serve the public certificate themselves.
                        properties:
                          sourceRanges:
                            description: SourceRanges limits who may connect.
                            items:
                              description: CIDR is a range of addresses, such as 192.0.2.0/24.
                              maxLength: 49
                              type: string
                              x-kubernetes-validations:
                              - message: must be a network, such as 192.0.2.0/24
                                rule: isCIDR(self) && cidr(self) == cidr(self).masked()
                            maxItems: 64
                            type: array
                        type: object
                      port:
                        description: Port is the one that clients connect to. The
                          default is 443, or 80 without TLS.
                        format: int32
                        maximum: 65535
                        minimum: 1
                        type: integer
                    type: object
                    x-kubernetes-validations:
                    - message: set exactly one of domain and host
                      rule: has(self.domain) != has(self.host)
                    - message: set at most one of ingress, gateway and loadBalancer
                      rule: '[has(self.ingress), has(self.gateway), has(self.loadBalancer)].filter(x,
                        x).size() <= 1'
                    - message: on one host the APIs differ by their own ports, so
                        host needs loadBalancer and no port
                      rule: '!has(self.host) || (has(self.loadBalancer) && !has(self.port))'
                  monitoring:
                    description: Monitoring adds alerts, a dashboard, probes of the
                      APIs, and ServiceMonitors for MariaDB and RabbitMQ.
                    properties:
                      enabled:
                        description: Enabled is false unless set.
                        type: boolean
                      labels:
                        additionalProperties:
                          type: string
                        description: Labels are those by which your Prometheus picks
                          its rules and ServiceMonitors. MariaDB's takes only `release`.
                        maxProperties: 16
                        type: object
                    type: object
                  networkPolicy:
                    description: NetworkPolicy fences every pod, unless disabled.
                    properties:
                      enabled:
                        description: Enabled is true unless set.
                        type: boolean
                      extraPeers:
                        description: ExtraPeers may reach every port, for monitoring
                          or backups.
                        items:
                          description: |-
                            NetworkPolicyPeer describes a peer to allow traffic to/from. Only certain combinations of
                            fields are allowed
                          properties:
                            ipBlock:
                              description: |-
                                ipBlock defines policy on a particular IPBlock. If this field is set then
                                neither of the other fields can be.
                              properties:
                                cidr:
                                  description: |-
                                    cidr is a string representing the IPBlock
                                    Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                  type: string
                                except:
                                  description: |-
                                    except is a slice of CIDRs that should not be included within an IPBlock
                                    Valid examples are "192.168.1.0/24" or "2001:db8::/64"
                                    Except values will be rejected if they are outside the cidr range
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                              required:
                              - cidr
                              type: object
                            namespaceSelector:
                              description: |-
                                namespaceSelector selects namespaces using cluster-scoped labels. This field follows
                                standard label selector semantics; if present but empty, it selects all namespaces.

                                If podSelector is also set, then the NetworkPolicyPeer as a whole selects
                                the pods matching podSelector in the namespaces selected by namespaceSelector.
                                Otherwise it selects all pods in the namespaces selected by namespaceSelector.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          operator represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists and DoesNotExist.
                                        type: string
                                      values:
                                        description: |-
                                          values is an array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. This array is replaced during a strategic
                                          merge patch.
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  type: array
                                  x-kubernetes-list-type: atomic
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  description: |-
                                    matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                    map is equivalent to an element of matchExpressions, whose key field is "key", the
                                    operator is "In", and the values array contains only "value". The requirements are ANDed.
                                  type: object
                              type: object
                              x-kubernetes-map-type: atomic
                            podSelector:
                              description: |-
                                podSelector is a label selector which selects pods. This field follows standard label
                                selector semantics; if present but empty, it selects all pods.

                                If namespaceSelector is also set, then the NetworkPolicyPeer as a whole selects
                                the pods matching podSelector in the Namespaces selected by NamespaceSelector.
                                Otherwise it selects the pods matching podSelector in the policy's own namespace.
                              properties:
                                matchExpressions:
                                  description: matchExpressions is a list of label
                                    selector requirements. The requirements are ANDed.
                                  items:
                                    description: |-
                                      A label selector requirement is a selector that contains values, a key, and an operator that
                                      relates the key and values.
                                    properties:
                                      key:
                                        description: key is the label key that the
                                          selector applies to.
                                        type: string
                                      operator:
                                        description: |-
                                          operator represents a key's relationship to a set of values.
                                          Valid operators are In, NotIn, Exists and DoesNotExist.
                                        type: string
                                      values:
                                        description: |-
                                          values is an array of string values. If the operator is In or NotIn,
                                          the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                          the values array must be empty. This array is replaced during a strategic
                                          merge patch.
                                        items:
                                          type: string
                                        type: array
                                        x-kubernetes-list-type: atomic
                                    required:
                                    - key
                                    - operator
                                    type: object
                                  type: array
                                  x-kubernetes-list-type: atomic
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  description: |-
                                    matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                    map is equivalent to an element of matchExpressions, whose key field is "key", the
                                    operator is "In", and the values array contains only "value". The requirements are ANDed.
                                  type: object
                              type: object
                              x-kubernetes-map-type: atomic
                          type: object
                        maxItems: 32
                        type: array
                      hypervisorCIDRs:
                        description: |-
                          HypervisorCIDRs are the addresses from which hypervisors reach pods. Agents are on their node's network,
                          where no label selects them, so without this the ports that they need take any peer.
                        items:
                          description: CIDR is a range of addresses, such as 192.0.2.0/24.
                          maxLength: 49
                          type: string
                          x-kubernetes-validations:
                          - message: must be a network, such as 192.0.2.0/24
                            rule: isCIDR(self) && cidr(self) == cidr(self).masked()
                        maxItems: 64
                        type: array
                    type: object
                  region:
                    default: RegionOne
                    description: Region is the region of every endpoint. It cannot
                      change.
                    maxLength: 255
                    pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                    type: string
                    x-kubernetes-validations:
                    - message: the region cannot change
                      rule: self == oldSelf
                  tls:
                    description: TLS is on unless disabled, with a private CA from
                      cert-manager.
                    properties:
                      enabled:
                        description: Enabled is true unless set. Changing it in a
                          running cloud interrupts the APIs.
                        type: boolean
                      issuerRef:
                        description: IssuerRef signs public host names. Unset, the
                          private CA does.
                        properties:
                          kind:
                            description: Kind is Issuer unless set.
                            enum:
                            - Issuer
                            - ClusterIssuer
                            type: string
                          name:
                            description: Name is the issuer's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                    type: object
                type: object
              infrastructure:
                default: {}
                description: Infrastructure is what the services store their state
                  in and talk through.
                properties:
                  keystone:
                    description: Keystone, if set, is an existing one to use instead
                      of the cloud's own. Nothing that it has is changed or deleted.
                    properties:
                      secretRef:
                        description: SecretRef holds `authUrl`, `ca.crt`, and the
                          `username`, `password` and `project` of an administrator
                          in the domain Default.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                    required:
                    - secretRef
                    type: object
                  mariadb:
                    default: {}
                    description: MariaDB holds the services' databases.
                    properties:
                      image:
                        description: Image replaces the default image of the store's
                          own operator.
                        maxLength: 512
                        type: string
                      maxScale:
                        description: MaxScale, if enabled, stands between the services
                          and Galera. It has a Business Source licence.
                        properties:
                          enabled:
                            description: Enabled is false unless set.
                            type: boolean
                          image:
                            description: Image replaces the default image of mariadb-operator.
                            maxLength: 512
                            type: string
                          replicas:
                            description: Replicas is 2 unless set.
                            format: int32
                            minimum: 1
                            type: integer
                        type: object
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector limits the pods to nodes with these
                          labels.
                        type: object
                      priorityClassName:
                        description: PriorityClassName is the pods' priority class.
                        type: string
                      replicas:
                        description: Replicas is 1 unless set, and can grow but not
                          shrink. An even number survives no more failures than one
                          less.
                        format: int32
                        maximum: 9
                        minimum: 1
                        type: integer
                        x-kubernetes-validations:
                        - message: 'must be odd: an even number of members has no
                            quorum when half of them fail'
                          rule: self % 2 == 1
                      resources:
                        description: Resources replaces the default requests of the
                          component's containers.
                        properties:
                          claims:
                            description: |-
                              Claims lists the names of resources, defined in spec.resourceClaims,
                              that are used by this container.

                              This field depends on the
                              DynamicResourceAllocation feature gate.

                              This field is immutable. It can only be set for containers.
                            items:
                              description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                              properties:
                                name:
                                  description: |-
                                    Name must match the name of one entry in pod.spec.resourceClaims of
                                    the Pod where this field is used. It makes that resource available
                                    inside a container.
                                  type: string
                                request:
                                  description: |-
                                    Request is the name chosen for a request in the referenced claim.
                                    If empty, everything from the claim is made available, otherwise
                                    only the result of this request.
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Limits describes the maximum amount of compute resources allowed.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Requests describes the minimum amount of compute resources required.
                              If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                              otherwise to an implementation-defined value. Requests cannot exceed Limits.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                        type: object
                      secretRef:
                        description: |-
                          SecretRef names an existing server to use instead, with `host`, `port`, and the `username` and `password`
                          of an administrator. For RabbitMQ it may also hold `managementPort`, and `host` may list nodes with commas. With `ca.crt` connections use TLS.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      storageClass:
                        description: StorageClass is the cluster's default unless
                          set. It cannot change once the volumes exist.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                      storageSize:
                        anyOf:
                        - type: integer
                        - type: string
                        description: StorageSize is each member's volume. The default
                          is 10Gi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      tolerations:
                        description: Tolerations let the pods run on tainted nodes.
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                                Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict). Zero and
                                negative values will be treated as 0 (evict immediately) by the system.
                              format: int64
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              type: string
                          type: object
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: 'maxScale needs a Galera cluster: set replicas to 3'
                      rule: '!has(self.maxScale) || !has(self.maxScale.enabled) ||
                        !self.maxScale.enabled || (has(self.replicas) && self.replicas
                        > 1)'
                    - message: secretRef names an existing server, so no other field
                        may be set
                      rule: '!has(self.secretRef) || !(has(self.replicas) || has(self.storageSize)
                        || has(self.storageClass) || has(self.image) || has(self.resources)
                        || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))'
                  memcached:
                    description: Memcached caches tokens.
                    properties:
                      image:
                        description: Image replaces the default image, `<operator's
                          registry>/memcached:1.6`.
                        properties:
                          pullPolicy:
                            description: PullPolicy is IfNotPresent unless set.
                            enum:
                            - Always
                            - IfNotPresent
                            - Never
                            type: string
                          pullSecrets:
                            description: PullSecrets name the registry credentials,
                              in the resource's namespace.
                            items:
                              description: SecretRef names a Secret in the resource's
                                namespace.
                              properties:
                                name:
                                  description: Name is the Secret's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          repository:
                            description: Repository is the image's name without a
                              tag.
                            maxLength: 255
                            pattern: ^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                            type: string
                          tag:
                            description: Tag may end in a digest, as in `2025.1@sha256:...`.
                            pattern: ^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$
                            type: string
                        type: object
                      memory:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Memory is what each server uses for items, and
                          at least 16Mi. The default is 128Mi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector limits the pods to nodes with these
                          labels.
                        type: object
                      priorityClassName:
                        description: PriorityClassName is the pods' priority class.
                        type: string
                      replicas:
                        description: Replicas is 1 unless set.
                        format: int32
                        maximum: 64
                        minimum: 1
                        type: integer
                      resources:
                        description: Resources replaces the default requests of the
                          component's containers.
                        properties:
                          claims:
                            description: |-
                              Claims lists the names of resources, defined in spec.resourceClaims,
                              that are used by this container.

                              This field depends on the
                              DynamicResourceAllocation feature gate.

                              This field is immutable. It can only be set for containers.
                            items:
                              description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                              properties:
                                name:
                                  description: |-
                                    Name must match the name of one entry in pod.spec.resourceClaims of
                                    the Pod where this field is used. It makes that resource available
                                    inside a container.
                                  type: string
                                request:
                                  description: |-
                                    Request is the name chosen for a request in the referenced claim.
                                    If empty, everything from the claim is made available, otherwise
                                    only the result of this request.
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Limits describes the maximum amount of compute resources allowed.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Requests describes the minimum amount of compute resources required.
                              If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                              otherwise to an implementation-defined value. Requests cannot exceed Limits.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                        type: object
                      secretRef:
                        description: |-
                          SecretRef names existing servers to use instead. Its key `servers` lists each `host:port`, with commas.
                          For TLS it holds `ca.crt`, and may hold a client's `tls.crt` and `tls.key`.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      tolerations:
                        description: Tolerations let the pods run on tainted nodes.
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                                Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict). Zero and
                                negative values will be treated as 0 (evict immediately) by the system.
                              format: int64
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              type: string
                          type: object
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: secretRef names existing servers, so no other field
                        may be set
                      rule: '!has(self.secretRef) || !(has(self.replicas) || has(self.memory)
                        || has(self.image) || has(self.resources) || has(self.nodeSelector)
                        || has(self.tolerations) || has(self.priorityClassName))'
                  rabbitmq:
                    default: {}
                    description: RabbitMQ is the broker. It is created only while
                      a service needs it.
                    properties:
                      image:
                        description: Image replaces the default image of the store's
                          own operator.
                        maxLength: 512
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector limits the pods to nodes with these
                          labels.
                        type: object
                      priorityClassName:
                        description: PriorityClassName is the pods' priority class.
                        type: string
                      replicas:
                        description: Replicas is 1 unless set, and can grow but not
                          shrink. An even number survives no more failures than one
                          less.
                        format: int32
                        maximum: 9
                        minimum: 1
                        type: integer
                        x-kubernetes-validations:
                        - message: 'must be odd: an even number of members has no
                            quorum when half of them fail'
                          rule: self % 2 == 1
                      resources:
                        description: Resources replaces the default requests of the
                          component's containers.
                        properties:
                          claims:
                            description: |-
                              Claims lists the names of resources, defined in spec.resourceClaims,
                              that are used by this container.

                              This field depends on the
                              DynamicResourceAllocation feature gate.

                              This field is immutable. It can only be set for containers.
                            items:
                              description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                              properties:
                                name:
                                  description: |-
                                    Name must match the name of one entry in pod.spec.resourceClaims of
                                    the Pod where this field is used. It makes that resource available
                                    inside a container.
                                  type: string
                                request:
                                  description: |-
                                    Request is the name chosen for a request in the referenced claim.
                                    If empty, everything from the claim is made available, otherwise
                                    only the result of this request.
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Limits describes the maximum amount of compute resources allowed.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Requests describes the minimum amount of compute resources required.
                              If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                              otherwise to an implementation-defined value. Requests cannot exceed Limits.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                        type: object
                      secretRef:
                        description: |-
                          SecretRef names an existing server to use instead, with `host`, `port`, and the `username` and `password`
                          of an administrator. For RabbitMQ it may also hold `managementPort`, and `host` may list nodes with commas. With `ca.crt` connections use TLS.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      storageClass:
                        description: StorageClass is the cluster's default unless
                          set. It cannot change once the volumes exist.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                      storageSize:
                        anyOf:
                        - type: integer
                        - type: string
                        description: StorageSize is each member's volume. The default
                          is 10Gi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      tolerations:
                        description: Tolerations let the pods run on tainted nodes.
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                                Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict). Zero and
                                negative values will be treated as 0 (evict immediately) by the system.
                              format: int64
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              type: string
                          type: object
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: 'replicas cannot shrink: the remaining members would
                        lose their quorum. To get a smaller broker, back the cloud
                        up and restore it with fewer'
                      rule: 'has(self.secretRef) || !has(oldSelf.replicas) || (has(self.replicas)
                        ? self.replicas : 1) >= oldSelf.replicas'
                    - message: secretRef names an existing server, so no other field
                        may be set
                      rule: '!has(self.secretRef) || !(has(self.replicas) || has(self.storageSize)
                        || has(self.storageClass) || has(self.image) || has(self.resources)
                        || has(self.nodeSelector) || has(self.tolerations) || has(self.priorityClassName))'
                  valkey:
                    description: Valkey holds Cinder's locks. It is created only if
                      this field is set.
                    properties:
                      nodeSelector:
                        additionalProperties:
                          type: string
                        description: NodeSelector limits the pods to nodes with these
                          labels.
                        type: object
                      priorityClassName:
                        description: PriorityClassName is the pods' priority class.
                        type: string
                      replicas:
                        description: Replicas is 1 unless set.
                        format: int32
                        minimum: 1
                        type: integer
                      resources:
                        description: Resources replaces the default requests of the
                          component's containers.
                        properties:
                          claims:
                            description: |-
                              Claims lists the names of resources, defined in spec.resourceClaims,
                              that are used by this container.

                              This field depends on the
                              DynamicResourceAllocation feature gate.

                              This field is immutable. It can only be set for containers.
                            items:
                              description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                              properties:
                                name:
                                  description: |-
                                    Name must match the name of one entry in pod.spec.resourceClaims of
                                    the Pod where this field is used. It makes that resource available
                                    inside a container.
                                  type: string
                                request:
                                  description: |-
                                    Request is the name chosen for a request in the referenced claim.
                                    If empty, everything from the claim is made available, otherwise
                                    only the result of this request.
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Limits describes the maximum amount of compute resources allowed.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                              x-kubernetes-int-or-string: true
                            description: |-
                              Requests describes the minimum amount of compute resources required.
                              If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                              otherwise to an implementation-defined value. Requests cannot exceed Limits.
                              More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                            type: object
                        type: object
                      secretRef:
                        description: SecretRef names an existing server to use instead,
                          with `host`, `port` and `password`, and for Sentinel `primaryName`.
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      sentinel:
                        description: Sentinel fails over between them.
                        properties:
                          enabled:
                            description: Enabled is false unless set.
                            type: boolean
                        type: object
                      tolerations:
                        description: Tolerations let the pods run on tainted nodes.
                        items:
                          description: |-
                            The pod this Toleration is attached to tolerates any taint that matches
                            the triple <key,value,effect> using the matching operator <operator>.
                          properties:
                            effect:
                              description: |-
                                Effect indicates the taint effect to match. Empty means match all taint effects.
                                When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                              type: string
                            key:
                              description: |-
                                Key is the taint key that the toleration applies to. Empty means match all taint keys.
                                If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                              type: string
                            operator:
                              description: |-
                                Operator represents a key's relationship to the value.
                                Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                                Exists is equivalent to wildcard for value, so that a pod can
                                tolerate all taints of a particular category.
                                Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                              type: string
                            tolerationSeconds:
                              description: |-
                                TolerationSeconds represents the period of time the toleration (which must be
                                of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                                it is not set, which means tolerate the taint forever (do not evict). Zero and
                                negative values will be treated as 0 (evict immediately) by the system.
                              format: int64
                              type: integer
                            value:
                              description: |-
                                Value is the taint value the toleration matches to.
                                If the operator is Exists, the value should be empty, otherwise just a regular string.
                              type: string
                          type: object
                        type: array
                    type: object
                    x-kubernetes-validations:
                    - message: secretRef names an existing server, so no other field
                        may be set
                      rule: '!has(self.secretRef) || !(has(self.replicas) || has(self.sentinel)
                        || has(self.resources) || has(self.nodeSelector) || has(self.tolerations)
                        || has(self.priorityClassName))'
                type: object
                x-kubernetes-validations:
                - message: 'a cloud cannot change between its own Keystone and an
                    existing one: its projects would stay behind'
                  rule: has(self.keystone) == has(oldSelf.keystone)
              korc:
                description: KORC says how services get their Keystone users and endpoints.
                properties:
                  bootstrapResources:
                    description: |-
                      BootstrapResources are imported as K-ORC objects, for your own to refer to: projects gives the Project
                      `<name>-admin`, and users the User of that name. The default domain and the roles are always imported.
                    items:
                      description: BootstrapResource is a kind of thing that Keystone's
                        bootstrap creates.
                      enum:
                      - domains
                      - projects
                      - roles
                      - users
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                  enabled:
                    description: |-
                      Enabled is true unless set. Without K-ORC you register each service's endpoints,
                      and put its application credential in the Secret `<name>-<service>-app-credential`.
                      Cortex and Tempest take a password, in `<name>-<service>-login`.
                    type: boolean
                type: object
              network:
                description: Network is the cloud's connection to the outside.
                properties:
                  bridge:
                    description: Bridge carries the external network on each hypervisor.
                      The default is br-ex.
                    pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]{0,14}$
                    type: string
                  externalNetwork:
                    description: ExternalNetwork is the name of a flat network for
                      routers and floating IPs. It is created, and never deleted.
                    maxLength: 255
                    minLength: 1
                    type: string
                  interface:
                    description: Interface is added to that bridge. The node loses
                      any address on it, so it must be a spare one.
                    pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]{0,14}$
                    type: string
                  mtu:
                    description: MTU is that of the physical networks. The default
                      is 1500.
                    format: int32
                    maximum: 9216
                    minimum: 1280
                    type: integer
                  physicalNetwork:
                    description: PhysicalNetwork is Neutron's name for the wire. The
                      default is physnet1.
                    maxLength: 64
                    pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                    type: string
                  subnet:
                    description: Subnet holds the external network's addresses. A
                      new CIDR adds a subnet beside the old one.
                    properties:
                      allocationPools:
                        description: AllocationPools are the addresses that the cloud
                          may use. The default is all but the gateway.
                        items:
                          description: AddressRange includes both its ends.
                          properties:
                            end:
                              description: End is the last address.
                              maxLength: 45
                              type: string
                            start:
                              description: Start is the first address.
                              maxLength: 45
                              type: string
                          required:
                          - end
                          - start
                          type: object
                        maxItems: 16
                        type: array
                      cidr:
                        description: CIDR is the range, such as 198.51.100.0/24.
                        maxLength: 49
                        type: string
                        x-kubernetes-validations:
                        - message: must be a network, such as 198.51.100.0/24
                          rule: isCIDR(self) && cidr(self) == cidr(self).masked()
                      gateway:
                        description: Gateway is the outside router. The default is
                          the range's first address.
                        maxLength: 45
                        type: string
                    required:
                    - cidr
                    type: object
                    x-kubernetes-validations:
                    - message: gateway must be an address in cidr
                      rule: '!has(self.gateway) || !isCIDR(self.cidr) || (isIP(self.gateway)
                        && cidr(self.cidr).containsIP(self.gateway))'
                    - message: allocationPools must lie in cidr
                      rule: '!has(self.allocationPools) || !isCIDR(self.cidr) || self.allocationPools.all(p,
                        isIP(p.start) && isIP(p.end) && cidr(self.cidr).containsIP(p.start)
                        && cidr(self.cidr).containsIP(p.end))'
                type: object
                x-kubernetes-validations:
                - message: subnet, physicalNetwork, bridge and interface need an externalNetwork
                  rule: has(self.externalNetwork) || !(has(self.subnet) || has(self.physicalNetwork)
                    || has(self.bridge) || has(self.interface))
              ovn:
                description: OVN adjusts the OVNCluster, which exists while Neutron
                  is enabled.
                properties:
                  enabled:
                    description: Enabled is true unless set.
                    type: boolean
                type: object
                x-kubernetes-preserve-unknown-fields: true
              release:
                description: Release is the OpenStack release of each service that
                  does not name its own. Changing it upgrades them, one at a time.
                enum:
                - "2025.1"
                - "2025.2"
                - "2026.1"
                type: string
              restore:
                description: Restore fills a new cloud from a backup.
                properties:
                  backup:
                    default: latest
                    description: Backup is a backup's ID, or its first eight digits.
                    pattern: ^(latest|[0-9a-f]{8,64})$
                    type: string
                type: object
              rotation:
                default: {}
                description: Rotation says which credentials are replaced on a schedule.
                properties:
                  gracePeriodDays:
                    description: GracePeriodDays is that of each CredentialRotation.
                    format: int32
                    maximum: 365
                    minimum: 0
                    type: integer
                  schedule:
                    default:
                      intervalDays: 90
                      preRotationDays: 7
                    description: Schedule is 90 days, with 7 of preRotationDays, unless
                      set.
                    properties:
                      intervalDays:
                        description: IntervalDays is the age that a credential should
                          not reach.
                        format: int32
                        maximum: 3650
                        minimum: 1
                        type: integer
                      preRotationDays:
                        description: PreRotationDays is how much sooner its rotation
                          begins.
                        format: int32
                        minimum: 0
                        type: integer
                    required:
                    - intervalDays
                    type: object
                    x-kubernetes-validations:
                    - message: preRotationDays must be less than intervalDays
                      rule: '!has(self.preRotationDays) || self.preRotationDays <
                        self.intervalDays'
                  types:
                    default:
                    - applicationCredential
                    description: Types is applicationCredential unless set. An empty
                      list rotates nothing.
                    items:
                      description: RotationType is a kind of credential.
                      enum:
                      - applicationCredential
                      - database
                      - messaging
                      - servicePassword
                      - adminPassword
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                type: object
              secretStore:
                description: SecretStore, if set, gets a copy of every generated password
                  and key, through External Secrets.
                properties:
                  kind:
                    default: SecretStore
                    description: Kind is SecretStore unless set.
                    enum:
                    - SecretStore
                    - ClusterSecretStore
                    type: string
                  name:
                    description: Name is the store's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                  prefix:
                    description: Prefix starts each key, below the store's mount.
                      The default is `c5c3/<namespace>/<name>`.
                    maxLength: 255
                    pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*(/[A-Za-z0-9][-_.A-Za-z0-9]*)*$
                    type: string
                  restore:
                    description: |-
                      Restore is Never unless set, and a new cloud then replaces what the store has.
                      Required fetches each Secret that is missing, and generates none.
                    enum:
                    - Never
                    - Required
                    type: string
                required:
                - name
                type: object
              services:
                additionalProperties:
                  description: |-
                    Overlay is `enabled` plus any field of the service's own spec, laid over what the ControlPlane wires.
                    Maps merge, lists of named items merge by name, other lists replace, and null removes a field.
                  properties:
                    enabled:
                      description: Enabled is true unless set.
                      type: boolean
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                description: Services enables, disables and adjusts services, by the
                  names in docs/services.md.
                maxProperties: 64
                type: object
                x-kubernetes-validations:
                - messageExpression: '''unknown service %s: the services are keystone,
                    placement, glance, neutron, nova, cinder, barbican, swift, heat,
                    designate, octavia, manila, ironic, magnum, horizon, ceilometer,
                    aodh, cloudkitty, mistral, zaqar, masakari, blazar, watcher, cyborg,
                    vitrage and trove''.format([self.filter(name, !(name in [''keystone'',
                    ''placement'', ''glance'', ''neutron'', ''nova'', ''cinder'',
                    ''barbican'', ''swift'', ''heat'', ''designate'', ''octavia'',
                    ''manila'', ''ironic'', ''magnum'', ''horizon'', ''ceilometer'',
                    ''aodh'', ''cloudkitty'', ''mistral'', ''zaqar'', ''masakari'',
                    ''blazar'', ''watcher'', ''cyborg'', ''vitrage'', ''trove'']))[0]])'
                  rule: self.all(name, name in ['keystone', 'placement', 'glance',
                    'neutron', 'nova', 'cinder', 'barbican', 'swift', 'heat', 'designate',
                    'octavia', 'manila', 'ironic', 'magnum', 'horizon', 'ceilometer',
                    'aodh', 'cloudkitty', 'mistral', 'zaqar', 'masakari', 'blazar',
                    'watcher', 'cyborg', 'vitrage', 'trove'])
              storage:
                description: Storage keeps volumes, images and servers' disks in Ceph.
                properties:
                  ceph:
                    description: Ceph is shorthand for a first item of clusters. Its
                      name is the first of storageClusters, or else `ceph`.
                    properties:
                      filesystem:
                        description: Filesystem is an existing CephFS, which becomes
                          one of Manila's back ends under the cluster's name.
                        properties:
                          name:
                            description: Name is its name.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                        required:
                        - name
                        type: object
                      monitors:
                        description: Monitors are the cluster's monitors. Unset, they
                          are those in the Secret's key `monitors`.
                        items:
                          description: HostPort is a host name or IP address with
                            a port, such as `memcached-0.memcached:11211`.
                          maxLength: 260
                          pattern: ^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$
                          type: string
                        maxItems: 16
                        type: array
                      pools:
                        description: |-
                          Pools are the pools to use. With provision they may be left out: the first cluster then gets all that are used,
                          and any other one for volumes, each named `c5c3.<namespace>.<name>.<cluster>.<use>`.
                        minProperties: 1
                        properties:
                          backups:
                            description: Backups is for Cinder's backups.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                          ephemeral:
                            description: Ephemeral is for the disks of Nova's servers.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                          images:
                            description: Images is for Glance's images.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                          objects:
                            description: Objects is for Swift's back end rgw. Provisioning
                              makes one by default only for that.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                          volumes:
                            description: Volumes is for Cinder's volumes.
                            maxLength: 160
                            pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                            type: string
                        type: object
                      provision:
                        description: Provision creates the pools and the user.
                        properties:
                          adminSecretRef:
                            description: AdminSecretRef holds an administrator's `userKey`
                              and, unless it is admin, `userID`. Only a Job gets them.
                            properties:
                              name:
                                description: Name is the Secret's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - name
                            type: object
                          image:
                            description: Image replaces the Job's default image, `<operator's
                              registry>/ceph-client:18.2`.
                            properties:
                              pullPolicy:
                                description: PullPolicy is IfNotPresent unless set.
                                enum:
                                - Always
                                - IfNotPresent
                                - Never
                                type: string
                              pullSecrets:
                                description: PullSecrets name the registry credentials,
                                  in the resource's namespace.
                                items:
                                  description: SecretRef names a Secret in the resource's
                                    namespace.
                                  properties:
                                    name:
                                      description: Name is the Secret's name.
                                      maxLength: 253
                                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                      type: string
                                  required:
                                  - name
                                  type: object
                                type: array
                              repository:
                                description: Repository is the image's name without
                                  a tag.
                                maxLength: 255
                                pattern: ^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                                type: string
                              tag:
                                description: Tag may end in a digest, as in `2025.1@sha256:...`.
                                pattern: ^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$
                                type: string
                            type: object
                          replicas:
                            description: Replicas is the number of copies in each
                              pool. Unset, it is 3 with Rook, and otherwise left to
                              Ceph.
                            format: int32
                            maximum: 10
                            minimum: 1
                            type: integer
                          rook:
                            description: |-
                              Rook names a CephCluster of this Kubernetes cluster. One in another namespace must list this one in its annotation
                              `c5c3.io/allowed-namespaces`. The names of the pools and the user must start with `c5c3.<namespace>.`.
                            properties:
                              name:
                                description: Name is the object's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                              namespace:
                                description: Namespace is the resource's own unless
                                  set.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                            - name
                            type: object
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of rook and adminSecretRef
                          rule: has(self.rook) != has(self.adminSecretRef)
                        - message: image is for the Job, which Rook does not need
                          rule: '!has(self.rook) || !has(self.image)'
                      secretRef:
                        description: SecretRef holds the key of an existing user.
                        properties:
                          key:
                            default: userKey
                            description: Key is the key in the Secret.
                            type: string
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      user:
                        description: User has no `client.` in front. Unset, it is
                          the Secret's `userID`; a provisioned one is `c5c3.<namespace>.<name>.<cluster>`.
                        maxLength: 160
                        pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: set exactly one of secretRef and provision
                      rule: has(self.secretRef) != has(self.provision)
                    - message: name the existing pools, or ask to provision them
                      rule: has(self.provision) || has(self.pools)
                    - message: the monitors come from Rook
                      rule: '!has(self.provision) || !has(self.provision.rook) ||
                        !has(self.monitors)'
                  clusters:
                    description: Clusters are the Ceph clusters. Removing one deletes
                      no pool or volume.
                    items:
                      description: StorageCluster is a named Ceph cluster.
                      properties:
                        filesystem:
                          description: Filesystem is an existing CephFS, which becomes
                            one of Manila's back ends under the cluster's name.
                          properties:
                            name:
                              description: Name is its name.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                          required:
                          - name
                          type: object
                        monitors:
                          description: Monitors are the cluster's monitors. Unset,
                            they are those in the Secret's key `monitors`.
                          items:
                            description: HostPort is a host name or IP address with
                              a port, such as `memcached-0.memcached:11211`.
                            maxLength: 260
                            pattern: ^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$
                            type: string
                          maxItems: 16
                          type: array
                        name:
                          description: Name is that of its back end and volume type
                            in Cinder.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                          x-kubernetes-validations:
                          - message: this is the name of a section in the service's
                              configuration
                            rule: '!(self in [''default'', ''database''])'
                        pools:
                          description: |-
                            Pools are the pools to use. With provision they may be left out: the first cluster then gets all that are used,
                            and any other one for volumes, each named `c5c3.<namespace>.<name>.<cluster>.<use>`.
                          minProperties: 1
                          properties:
                            backups:
                              description: Backups is for Cinder's backups.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                            ephemeral:
                              description: Ephemeral is for the disks of Nova's servers.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                            images:
                              description: Images is for Glance's images.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                            objects:
                              description: Objects is for Swift's back end rgw. Provisioning
                                makes one by default only for that.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                            volumes:
                              description: Volumes is for Cinder's volumes.
                              maxLength: 160
                              pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                              type: string
                          type: object
                        provision:
                          description: Provision creates the pools and the user.
                          properties:
                            adminSecretRef:
                              description: AdminSecretRef holds an administrator's
                                `userKey` and, unless it is admin, `userID`. Only
                                a Job gets them.
                              properties:
                                name:
                                  description: Name is the Secret's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - name
                              type: object
                            image:
                              description: Image replaces the Job's default image,
                                `<operator's registry>/ceph-client:18.2`.
                              properties:
                                pullPolicy:
                                  description: PullPolicy is IfNotPresent unless set.
                                  enum:
                                  - Always
                                  - IfNotPresent
                                  - Never
                                  type: string
                                pullSecrets:
                                  description: PullSecrets name the registry credentials,
                                    in the resource's namespace.
                                  items:
                                    description: SecretRef names a Secret in the resource's
                                      namespace.
                                    properties:
                                      name:
                                        description: Name is the Secret's name.
                                        maxLength: 253
                                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                        type: string
                                    required:
                                    - name
                                    type: object
                                  type: array
                                repository:
                                  description: Repository is the image's name without
                                    a tag.
                                  maxLength: 255
                                  pattern: ^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                                  type: string
                                tag:
                                  description: Tag may end in a digest, as in `2025.1@sha256:...`.
                                  pattern: ^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$
                                  type: string
                              type: object
                            replicas:
                              description: Replicas is the number of copies in each
                                pool. Unset, it is 3 with Rook, and otherwise left
                                to Ceph.
                              format: int32
                              maximum: 10
                              minimum: 1
                              type: integer
                            rook:
                              description: |-
                                Rook names a CephCluster of this Kubernetes cluster. One in another namespace must list this one in its annotation
                                `c5c3.io/allowed-namespaces`. The names of the pools and the user must start with `c5c3.<namespace>.`.
                              properties:
                                name:
                                  description: Name is the object's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                                namespace:
                                  description: Namespace is the resource's own unless
                                    set.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                          - message: set exactly one of rook and adminSecretRef
                            rule: has(self.rook) != has(self.adminSecretRef)
                          - message: image is for the Job, which Rook does not need
                            rule: '!has(self.rook) || !has(self.image)'
                        secretRef:
                          description: SecretRef holds the key of an existing user.
                          properties:
                            key:
                              default: userKey
                              description: Key is the key in the Secret.
                              type: string
                            name:
                              description: Name is the Secret's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        user:
                          description: User has no `client.` in front. Unset, it is
                            the Secret's `userID`; a provisioned one is `c5c3.<namespace>.<name>.<cluster>`.
                          maxLength: 160
                          pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                          type: string
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: set exactly one of secretRef and provision
                        rule: has(self.secretRef) != has(self.provision)
                      - message: name the existing pools, or ask to provision them
                        rule: has(self.provision) || has(self.pools)
                      - message: the monitors come from Rook
                        rule: '!has(self.provision) || !has(self.provision.rook) ||
                          !has(self.monitors)'
                    maxItems: 15
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  storageClusters:
                    description: StorageClusters names the clusters that the cloud
                      must have. Each needs its connection in ceph or clusters.
                    items:
                      description: BackendName names a back end. Volumes and shares
                        are recorded under it, so another name is another back end.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                      x-kubernetes-validations:
                      - message: this is the name of a section in the service's configuration
                        rule: '!(self in [''default'', ''database''])'
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: set
                type: object
              tempest:
                description: Tempest enables and adjusts the tests, in a Tempest resource
                  with the cloud's own name. It never makes the cloud unready.
                properties:
                  enabled:
                    description: Enabled is true unless set.
                    type: boolean
                type: object
                x-kubernetes-preserve-unknown-fields: true
              upgrade:
                description: Upgrade adjusts what happens when a release changes.
                properties:
                  dump:
                    description: Dump is the copy of a service's databases that its
                      upgrade begins with.
                    properties:
                      enabled:
                        description: Enabled is true unless set.
                        type: boolean
                      image:
                        description: Image needs bash, gzip and mariadb-dump. The
                          default is `<operator's registry>/backup`.
                        properties:
                          pullPolicy:
                            description: PullPolicy is IfNotPresent unless set.
                            enum:
                            - Always
                            - IfNotPresent
                            - Never
                            type: string
                          pullSecrets:
                            description: PullSecrets name the registry credentials,
                              in the resource's namespace.
                            items:
                              description: SecretRef names a Secret in the resource's
                                namespace.
                              properties:
                                name:
                                  description: Name is the Secret's name.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                                  type: string
                              required:
                              - name
                              type: object
                            type: array
                          repository:
                            description: Repository is the image's name without a
                              tag.
                            maxLength: 255
                            pattern: ^[a-z0-9]+([._-]+[a-z0-9]+)*(:[0-9]+/[a-z0-9]+([._-]+[a-z0-9]+)*)?(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$
                            type: string
                          tag:
                            description: Tag may end in a digest, as in `2025.1@sha256:...`.
                            pattern: ^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$
                            type: string
                        type: object
                      size:
                        anyOf:
                        - type: integer
                        - type: string
                        description: Size can grow where the storage class allows
                          it. The default is 10Gi.
                        pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                        x-kubernetes-int-or-string: true
                      storageClass:
                        description: StorageClass is the cluster's default unless
                          set. It cannot change once the volume exists.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    type: object
                  paused:
                    description: Paused starts nothing more of an upgrade. A Job or
                      a rollout that has begun goes on to its end.
                    type: boolean
                type: object
            type: object
            x-kubernetes-validations:
            - message: 'restore reads from the place in backup: set that too'
              rule: '!has(self.restore) || has(self.backup)'
            - message: restore can be set only when the ControlPlane is created, in
                an empty namespace
              rule: '!has(self.restore) || has(oldSelf.restore)'
            - message: 'a backup has its own keys and passwords: remove secretStore.restore'
              rule: '!has(self.restore) || !has(self.secretStore) || !has(self.secretStore.restore)
                || self.secretStore.restore == ''Never'''
          status:
            description: ControlPlaneStatus is the observed state of a cloud.
            properties:
              backup:
                description: Backup describes the backups.
                properties:
                  kept:
                    description: Kept lists those that there were after it, up to
                      50, newest first.
                    items:
                      description: BackupEntry is one backup.
                      properties:
                        id:
                          description: ID is for spec.restore.backup.
                          type: string
                        time:
                          description: Time is when it was made.
                          format: date-time
                          type: string
                      required:
                      - id
                      - time
                      type: object
                    type: array
                  last:
                    description: Last is the newest that this resource has made.
                    properties:
                      id:
                        description: ID is for spec.restore.backup.
                        type: string
                      time:
                        description: Time is when it was made.
                        format: date-time
                        type: string
                    required:
                    - id
                    - time
                    type: object
                  next:
                    description: Next is when the schedule asks for another.
                    format: date-time
                    type: string
                type: object
              completed:
                additionalProperties:
                  type: string
                description: Completed records work that is done once, such as a migration,
                  with a digest of its input.
                type: object
              conditions:
                description: Conditions say how far each part is, and why.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              endpoint:
                description: Endpoint is Keystone's address inside the cluster.
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              pools:
                description: Pools lists the cloud's nodes in each hypervisor pool
                  that it uses, or has yet to leave.
                items:
                  description: PoolStatus is a cloud's share of one pool.
                  properties:
                    cell:
                      description: Cell is the cell of its hypervisors.
                      type: string
                    name:
                      description: Name is the pool's name.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    nodes:
                      description: Nodes is the number of nodes that the cloud held
                        when the pool last answered.
                      type: integer
                  required:
                  - cell
                  - name
                  - nodes
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              publicEndpoint:
                description: PublicEndpoint is its address outside, if it has one.
                type: string
              readyServices:
                description: ReadyServices counts the services that are Ready, as
                  in 5/6. The data plane, Cortex and Tempest do not count.
                type: string
              secretsInUse:
                additionalProperties:
                  type: string
                description: SecretsInUse has a digest of each Secret that was read
                  when the resource was last Ready. No pod has an older one.
                type: object
              services:
                description: Services describes each enabled service.
                items:
                  description: ServiceStatus describes one service. The ControlPlane's
                    condition of that name says what it waits for.
                  properties:
                    endpoint:
                      description: Endpoint is the API's address inside the cluster.
                      type: string
                    name:
                      description: Name is the service's name.
                      type: string
                    publicEndpoint:
                      description: PublicEndpoint is its address outside, if it has
                        one.
                      type: string
                    ready:
                      description: Ready is that of the service's own resource.
                      type: boolean
                    release:
                      description: Release is the OpenStack release that was last
                        rolled out in full.
                      enum:
                      - "2025.1"
                      - "2025.2"
                      - "2026.1"
                      type: string
                  required:
                  - name
                  - ready
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              upgrade:
                description: Upgrade is present while a release changes.
                properties:
                  from:
                    description: From is the release before it.
                    enum:
                    - "2025.1"
                    - "2025.2"
                    - "2026.1"
                    type: string
                  phase:
                    description: Phase is what is being done, or has failed.
                    enum:
                    - BackingUp
                    - Checking
                    - Expanding
                    - Migrating
                    - Rolling
                    - Restarting
                    - Contracting
                    - MigratingData
                    type: string
                  progress:
                    description: 'Progress counts what is done, as in 2/5: a service''s
                      phases, or a cloud''s services.'
                    type: string
                  service:
                    description: Service is the one whose turn it is.
                    type: string
                  services:
                    description: Services is how many the upgrade covers.
                    type: integer
                  startedAt:
                    description: StartedAt is when it began.
                    format: date-time
                    type: string
                  to:
                    description: To is the release after it.
                    enum:
                    - "2025.1"
                    - "2025.2"
                    - "2026.1"
                    type: string
                required:
                - from
                - phase
                - progress
                - service
                - services
                - startedAt
                - to
                type: object
            type: object
        type: object
        x-kubernetes-validations:
        - message: metadata.name must start with a letter and have no dot and at most
            29 characters, since the children's names are made from it
          rule: self.metadata.name.matches('^[a-z][-a-z0-9]{0,28}$')
    served: true
    storage: true
    subresources:
      status: {}
