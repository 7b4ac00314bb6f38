---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: novas.nova.openstack.c5c3.io
spec:
  group: nova.openstack.c5c3.io
  names:
    categories:
    - c5c3
    kind: Nova
    listKind: NovaList
    plural: novas
    singular: nova
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.release
      name: Release
      type: string
    - jsonPath: .status.upgrade.phase
      name: Upgrade
      type: string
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
        description: Nova runs the OpenStack compute service and its hypervisors.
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
            description: NovaSpec is the desired state of Nova.
            properties:
              api:
                description: API serves requests.
                properties:
                  autoscaling:
                    description: Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
                    properties:
                      maxReplicas:
                        description: MaxReplicas is the upper limit.
                        format: int32
                        maximum: 1000
                        minimum: 1
                        type: integer
                      minReplicas:
                        description: MinReplicas is the component's replicas unless
                          set.
                        format: int32
                        minimum: 1
                        type: integer
                      targetCPUUtilization:
                        default: 80
                        description: TargetCPUUtilization is the percentage of the
                          CPU request to aim for.
                        format: int32
                        minimum: 1
                        type: integer
                    required:
                    - maxReplicas
                    type: object
                    x-kubernetes-validations:
                    - message: minReplicas must not exceed maxReplicas
                      rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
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
                    description: Replicas is 1 unless set. With autoscaling it is
                      the default of minReplicas.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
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
                  workers:
                    description: Workers is the number of processes in each pod. The
                      default is 1.
                    format: int32
                    maximum: 128
                    minimum: 1
                    type: integer
                type: object
              cache:
                description: Cache is the Memcached that the service uses for tokens.
                  Without it nothing is cached between processes.
                properties:
                  backend:
                    description: Backend is the oslo.cache back end. The default is
                      dogpile.cache.pymemcache.
                    enum:
                    - dogpile.cache.pymemcache
                    - dogpile.cache.memcached
                    - oslo_cache.memcache_pool
                    type: string
                  secretRef:
                    description: |-
                      SecretRef may hold `key`, which keeps this cloud's entries apart from others' and otherwise follows from the
                      database's password; `ca.crt` for TLS; and `tls.crt` and `tls.key` for servers that ask for a certificate.
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  servers:
                    description: Servers lists each server, since clients spread keys
                      over them.
                    items:
                      description: HostPort is a host name or IP address with a port,
                        such as `memcached-0.memcached:11211`.
                      maxLength: 260
                      pattern: ^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$
                      type: string
                    maxItems: 64
                    type: array
                type: object
              cells:
                description: |-
                  Cells are those that hold hypervisors. Unset, there is only cell1. The first has the database, messaging and conductor above,
                  and every hypervisor that no other cell has.
                items:
                  description: Cell is a group of hypervisors with a database, a virtual
                    host and a conductor of its own.
                  properties:
                    computeRef:
                      description: |-
                        ComputeRef names the HypervisorPool whose nodes join this cell. It counts as one of spec.hypervisors.pools.
                        The name `external` stands for the hosts of spec.hypervisors.dataPlaneRef.
                      properties:
                        name:
                          description: Name is the pool's name.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    conductor:
                      description: Conductor is that of a cell other than the first.
                      properties:
                        autoscaling:
                          description: Autoscaling hands the number of replicas to
                            a HorizontalPodAutoscaler.
                          properties:
                            maxReplicas:
                              description: MaxReplicas is the upper limit.
                              format: int32
                              maximum: 1000
                              minimum: 1
                              type: integer
                            minReplicas:
                              description: MinReplicas is the component's replicas
                                unless set.
                              format: int32
                              minimum: 1
                              type: integer
                            targetCPUUtilization:
                              default: 80
                              description: TargetCPUUtilization is the percentage
                                of the CPU request to aim for.
                              format: int32
                              minimum: 1
                              type: integer
                          required:
                          - maxReplicas
                          type: object
                          x-kubernetes-validations:
                          - message: minReplicas must not exceed maxReplicas
                            rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
                        nodeSelector:
                          additionalProperties:
                            type: string
                          description: NodeSelector limits the pods to nodes with
                            these labels.
                          type: object
                        priorityClassName:
                          description: PriorityClassName is the pods' priority class.
                          type: string
                        replicas:
                          description: Replicas is 1 unless set. With autoscaling
                            it is the default of minReplicas.
                          format: int32
                          maximum: 1000
                          minimum: 0
                          type: integer
                        resources:
                          description: Resources replaces the default requests of
                            the component's containers.
                          properties:
                            claims:
                              description: |-
                                Claims lists the names of resources, defined in spec.resourceClaims,
                                that are used by this container.

                                This field depends on the
                                DynamicResourceAllocation feature gate.

                                This field is immutable. It can only be set for containers.
                              items:
                                description: ResourceClaim references one entry in
                                  PodSpec.ResourceClaims.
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
                        workers:
                          description: Workers is the number of processes in each
                            pod. The default is 1.
                          format: int32
                          maximum: 128
                          minimum: 1
                          type: integer
                      type: object
                    database:
                      description: Database is on the server in spec.database, behind
                        the same login. The default is `nova_<name>`. The first cell
                        has none here.
                      pattern: ^[A-Za-z0-9_-]{1,64}$
                      type: string
                    messaging:
                      description: Messaging is needed for each cell but the first.
                      properties:
                        secretRef:
                          description: SecretRef holds `username`, `password` and
                            `vhost`, for the cell's conductor and hypervisors.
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
                    name:
                      description: Name is the cell's name in Nova.
                      maxLength: 20
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                      x-kubernetes-validations:
                      - message: cell0 is Nova's own and holds no hypervisors
                        rule: self != 'cell0'
                  required:
                  - name
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
                x-kubernetes-validations:
                - message: a pool can be in one cell only
                  rule: self.all(a, !has(a.computeRef) || self.exists_one(b, has(b.computeRef)
                    && a.computeRef.name == b.computeRef.name))
              compute:
                description: Compute is nova-compute and libvirt on each hypervisor.
                properties:
                  certSecretRef:
                    description: |-
                      CertSecretRef holds `tls.crt`, `tls.key` and `ca.crt` for guests' consoles and for migration, which is off without it.
                      The certificate serves as server and client, and must cover status.hypervisorAddresses. It needs spec.tls,
                      whose certificate the console proxy shows as a client.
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
                    description: Image runs both. The default is `<operator's registry>/nova-compute:<release>`.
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
                  keystone:
                    description: Keystone is the hypervisors' own login. Unset, they
                      get the one in spec.keystone.
                    properties:
                      appCredentialRef:
                        description: AppCredentialRef names a Secret with `id` and
                          `secret`.
                        properties:
                          name:
                            description: Name means the same as secretName.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                          secretName:
                            description: SecretName is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: set exactly one of secretName and name
                          rule: has(self.secretName) != has(self.name)
                      passwordRef:
                        description: |-
                          PasswordRef names a Secret with `username`, `password`, and optionally `project` (service),
                          `userDomain` (Default) and `projectDomain` (Default).
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                    type: object
                    x-kubernetes-validations:
                    - message: set exactly one of appCredentialRef and passwordRef
                      rule: has(self.appCredentialRef) != has(self.passwordRef)
                  maxMigrations:
                    description: |-
                      MaxMigrations is how many live migrations may be under way in the cloud when a drain starts another. The default is 2.
                      With 0, a drain waits for you to move the servers.
                    format: int32
                    minimum: 0
                    type: integer
                  maxNodesPerPool:
                    description: |-
                      MaxNodesPerPool is how many nodes to claim in each pool. Unset, it is all that are free. Any beyond it are disabled,
                      and go back to the pool once they are empty.
                    format: int32
                    minimum: 0
                    type: integer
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
                  virtType:
                    description: 'VirtType is Auto unless set: KVM where the node
                      has it, and otherwise QEMU''s emulation.'
                    enum:
                    - Auto
                    - KVM
                    - QEMU
                    type: string
                type: object
              conductor:
                description: Conductor uses the database on the hypervisors' behalf.
                properties:
                  autoscaling:
                    description: Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
                    properties:
                      maxReplicas:
                        description: MaxReplicas is the upper limit.
                        format: int32
                        maximum: 1000
                        minimum: 1
                        type: integer
                      minReplicas:
                        description: MinReplicas is the component's replicas unless
                          set.
                        format: int32
                        minimum: 1
                        type: integer
                      targetCPUUtilization:
                        default: 80
                        description: TargetCPUUtilization is the percentage of the
                          CPU request to aim for.
                        format: int32
                        minimum: 1
                        type: integer
                    required:
                    - maxReplicas
                    type: object
                    x-kubernetes-validations:
                    - message: minReplicas must not exceed maxReplicas
                      rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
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
                    description: Replicas is 1 unless set. With autoscaling it is
                      the default of minReplicas.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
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
                  workers:
                    description: Workers is the number of processes in each pod. The
                      default is 1.
                    format: int32
                    maximum: 128
                    minimum: 1
                    type: integer
                type: object
              config:
                additionalProperties:
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                  description: |-
                    ConfigSection maps option names to values. A value is a string, number or boolean; a list, which is
                    joined with commas; or `{repeat: [...]}` for an option that is given several times. `$` is plain text.
                  type: object
                description: 'Config overrides the service''s configuration file:
                  section, then option, then value.'
                type: object
              consoleProxy:
                description: ConsoleProxy serves guests' consoles through noVNC.
                properties:
                  autoscaling:
                    description: Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
                    properties:
                      maxReplicas:
                        description: MaxReplicas is the upper limit.
                        format: int32
                        maximum: 1000
                        minimum: 1
                        type: integer
                      minReplicas:
                        description: MinReplicas is the component's replicas unless
                          set.
                        format: int32
                        minimum: 1
                        type: integer
                      targetCPUUtilization:
                        default: 80
                        description: TargetCPUUtilization is the percentage of the
                          CPU request to aim for.
                        format: int32
                        minimum: 1
                        type: integer
                    required:
                    - maxReplicas
                    type: object
                    x-kubernetes-validations:
                    - message: minReplicas must not exceed maxReplicas
                      rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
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
                    description: Replicas is 1 unless set. With autoscaling it is
                      the default of minReplicas.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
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
              database:
                description: Database holds three databases behind one login.
                properties:
                  apiDatabase:
                    default: nova_api
                    description: APIDatabase holds flavors and the mappings of cells.
                    pattern: ^[A-Za-z0-9_-]{1,64}$
                    type: string
                  cellDatabase:
                    default: nova_cell0
                    description: CellDatabase is cell0's, for servers that could not
                      be scheduled.
                    pattern: ^[A-Za-z0-9_-]{1,64}$
                    type: string
                  database:
                    description: Database is the service's name unless set.
                    pattern: ^[A-Za-z0-9_-]{1,64}$
                    type: string
                  secretRef:
                    description: SecretRef holds `host`, `username`, `password` and,
                      unless it is 3306, `port`. With `ca.crt` the connection uses
                      TLS.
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
              dependsOn:
                description: DependsOn holds back migrations and rollouts until each
                  of these resources meets its condition.
                items:
                  description: Dependency names a condition of a resource in the same
                    namespace.
                  properties:
                    apiVersion:
                      description: APIVersion is needed only for kinds that are not
                        c5c3's. The operator must be allowed to watch them.
                      type: string
                    condition:
                      default: Ready
                      description: Condition must be true for the resource's current
                        generation.
                      type: string
                    kind:
                      description: Kind is the resource's kind, such as Keystone.
                      pattern: ^[A-Z][A-Za-z0-9]*$
                      type: string
                    name:
                      description: Name is the resource's name.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                  required:
                  - kind
                  - name
                  type: object
                maxItems: 32
                type: array
              ephemeral:
                description: Ephemeral is where servers that do not boot from a volume
                  have their disks. It can change only while there is no server.
                properties:
                  backend:
                    description: 'Backend is local unless set: files on the server''s
                      hypervisor.'
                    enum:
                    - local
                    - rbd
                    type: string
                  rbd:
                    description: RBD is the Ceph pool of the rbd back end. A disk
                      is a clone of its image, if that is raw and in the same cluster.
                    properties:
                      cephClientRef:
                        description: |-
                          CephClientRef names a Rook CephClient, whose key and monitors are followed as they change.
                          One in another namespace must list this one in its annotation `c5c3.io/allowed-namespaces`.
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
                        required:
                        - name
                        type: object
                      cephSecretRef:
                        description: 'CephSecretRef holds `userID`, the bare key `userKey`,
                          and `monitors`: each `host` or `host:port`, with commas.'
                        properties:
                          name:
                            description: Name is the Secret's name.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      pool:
                        description: Pool is the pool's name.
                        maxLength: 160
                        pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                        type: string
                    required:
                    - pool
                    type: object
                    x-kubernetes-validations:
                    - message: set cephSecretRef or cephClientRef
                      rule: has(self.cephSecretRef) || has(self.cephClientRef)
                type: object
                x-kubernetes-validations:
                - message: rbd must be set exactly when backend is rbd
                  rule: has(self.rbd) == (has(self.backend) && self.backend == 'rbd')
              expose:
                description: Expose, if set, gives the API an address outside the
                  cluster.
                properties:
                  annotations:
                    additionalProperties:
                      type: string
                    description: Annotations go on each Ingress, HTTPRoute or LoadBalancer
                      Service.
                    type: object
                  certSecretRef:
                    description: CertSecretRef holds `tls.crt` and `tls.key` for the
                      public names. A Gateway's listener has to name it too.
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
                    description: Gateway attaches an HTTPRoute for each API to this
                      Gateway, with a BackendTLSPolicy if the pods use TLS.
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
                    description: Host is one name or IP address for all APIs, each
                      on its usual port. Their LoadBalancers have to share an address.
                    maxLength: 253
                    type: string
                    x-kubernetes-validations:
                    - message: must be a host name or an IP address
                      rule: isIP(self) || !format.dns1123Subdomain().validate(self).hasValue()
                  ingress:
                    description: Ingress makes an Ingress for each API.
                    properties:
                      className:
                        description: ClassName is the cluster's default unless set.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    type: object
                  loadBalancer:
                    description: LoadBalancer makes a Service of that type for each
                      API. The pods then serve the public certificate themselves.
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
                    description: Port is the one that clients connect to. The default
                      is 443, or 80 without TLS.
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
                - message: on one host the APIs differ by their own ports, so host
                    needs loadBalancer and no port
                  rule: '!has(self.host) || (has(self.loadBalancer) && !has(self.port))'
              extraVolumes:
                description: ExtraVolumes are mounted in the service's pods and Jobs,
                  but never in privileged agents.
                items:
                  description: ExtraVolume mounts a Secret, ConfigMap or claim. A
                    change to the Secret or ConfigMap rolls the pods.
                  properties:
                    claimName:
                      description: ClaimName mounts a PersistentVolumeClaim, writable.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                    configMapName:
                      description: ConfigMapName mounts a ConfigMap, read-only.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                    mountPath:
                      description: MountPath is the absolute path of the volume in
                        each container.
                      pattern: ^/.+
                      type: string
                    name:
                      description: Name tells the volumes apart.
                      maxLength: 50
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    secretName:
                      description: SecretName mounts a Secret, read-only.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                  required:
                  - mountPath
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: set exactly one of secretName, configMapName and claimName
                    rule: '[has(self.secretName), has(self.configMapName), has(self.claimName)].exists_one(x,
                      x)'
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              hypervisors:
                description: Hypervisors says where those run. Nova claims the nodes
                  of its pools, and leaves a pool once it has no server there.
                properties:
                  dataPlaneRef:
                    description: DataPlaneRef names an OpenStackDataPlane, whose hosts
                      then are the pool `external`.
                    properties:
                      name:
                        description: Name is the object's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  hostAliases:
                    description: HostAliases tell agents in pools where the names
                      of this cluster are, so that certificates for those names hold
                      there too.
                    items:
                      description: HostAlias is a line of /etc/hosts.
                      properties:
                        ip:
                          description: IP is where hypervisors reach it.
                          maxLength: 45
                          type: string
                          x-kubernetes-validations:
                          - message: must be an IP address
                            rule: isIP(self)
                        name:
                          description: Name is a full host name.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - ip
                      - name
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  localNodes:
                    description: 'LocalNodes is true unless set: agents run on the
                      hypervisors of the resource''s own cluster too.'
                    type: boolean
                  pools:
                    description: Pools names HypervisorPools.
                    items:
                      description: PoolName is the name of a HypervisorPool, and of
                        its availability zone.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: set
                    x-kubernetes-validations:
                    - message: external is the pool of dataPlaneRef, and no HypervisorPool
                      rule: '!(''external'' in self)'
                type: object
              image:
                description: Image replaces the default image, `<operator's registry>/<service>:<release>`.
                properties:
                  pullPolicy:
                    description: PullPolicy is IfNotPresent unless set.
                    enum:
                    - Always
                    - IfNotPresent
                    - Never
                    type: string
                  pullSecrets:
                    description: PullSecrets name the registry credentials, in the
                      resource's namespace.
                    items:
                      description: SecretRef names a Secret in the resource's namespace.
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
              keystone:
                description: Keystone validates the tokens of requests. Nova calls
                  other services with the same login.
                properties:
                  appCredentialRef:
                    description: AppCredentialRef names a Secret with `id` and `secret`.
                    properties:
                      name:
                        description: Name means the same as secretName.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                      secretName:
                        description: SecretName is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: set exactly one of secretName and name
                      rule: has(self.secretName) != has(self.name)
                  authUrl:
                    description: AuthURL is Keystone's v3 address.
                    maxLength: 2048
                    pattern: ^https?://[^\s/@]+(/\S*)?$
                    type: string
                  caSecretRef:
                    description: |-
                      CASecretRef holds a `ca.crt` that verifies Keystone and the other APIs, beside any in the login's Secret.
                      Without either, the system's CAs do.
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  passwordRef:
                    description: |-
                      PasswordRef names a Secret with `username`, `password`, and optionally `project` (service),
                      `userDomain` (Default) and `projectDomain` (Default).
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  region:
                    description: Region picks the catalog's endpoints. Unset, any
                      region will do.
                    type: string
                required:
                - authUrl
                type: object
                x-kubernetes-validations:
                - message: set exactly one of appCredentialRef and passwordRef
                  rule: has(self.appCredentialRef) != has(self.passwordRef)
              messaging:
                description: Messaging is the broker.
                properties:
                  hosts:
                    description: Hosts are the broker's nodes.
                    items:
                      description: HostPort is a host name or IP address with a port,
                        such as `memcached-0.memcached:11211`.
                      maxLength: 260
                      pattern: ^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                  secretRef:
                    description: SecretRef holds `username`, `password` and, unless
                      it is `/`, `vhost`. With `ca.crt` the connection uses TLS.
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
                - hosts
                - secretRef
                type: object
              metadata:
                description: Metadata serves guests' metadata, through Neutron's agents.
                properties:
                  autoscaling:
                    description: Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
                    properties:
                      maxReplicas:
                        description: MaxReplicas is the upper limit.
                        format: int32
                        maximum: 1000
                        minimum: 1
                        type: integer
                      minReplicas:
                        description: MinReplicas is the component's replicas unless
                          set.
                        format: int32
                        minimum: 1
                        type: integer
                      targetCPUUtilization:
                        default: 80
                        description: TargetCPUUtilization is the percentage of the
                          CPU request to aim for.
                        format: int32
                        minimum: 1
                        type: integer
                    required:
                    - maxReplicas
                    type: object
                    x-kubernetes-validations:
                    - message: minReplicas must not exceed maxReplicas
                      rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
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
                    description: Replicas is 1 unless set. With autoscaling it is
                      the default of minReplicas.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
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
                  sharedSecretRef:
                    description: SharedSecretRef holds the secret with which Neutron's
                      agents sign requests. Without it guests need a config drive.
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
                  workers:
                    description: Workers is the number of processes in each pod. The
                      default is 1.
                    format: int32
                    maximum: 128
                    minimum: 1
                    type: integer
                type: object
              networkPolicy:
                description: NetworkPolicy, if set, fences the pods.
                properties:
                  enabled:
                    description: Enabled is true unless set.
                    type: boolean
                  extraPeers:
                    description: ExtraPeers may reach every port, for monitoring or
                      backups.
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
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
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
                              description: matchExpressions is a list of label selector
                                requirements. The requirements are ANDed.
                              items:
                                description: |-
                                  A label selector requirement is a selector that contains values, a key, and an operator that
                                  relates the key and values.
                                properties:
                                  key:
                                    description: key is the label key that the selector
                                      applies to.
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
              notifications:
                description: Notifications, if set, is where it reports changes.
                properties:
                  hosts:
                    description: Hosts are the broker's nodes.
                    items:
                      description: HostPort is a host name or IP address with a port,
                        such as `memcached-0.memcached:11211`.
                      maxLength: 260
                      pattern: ^([A-Za-z0-9][-.A-Za-z0-9]*|\[[0-9A-Fa-f:.]+\]):[0-9]{1,5}$
                      type: string
                    maxItems: 16
                    minItems: 1
                    type: array
                  secretRef:
                    description: SecretRef holds `username`, `password` and, unless
                      it is `/`, `vhost`. With `ca.crt` the connection uses TLS.
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  topics:
                    description: Topics are those that the service sends to. One that
                      listens does so on `notifications_<service>`.
                    items:
                      pattern: ^[-_A-Za-z0-9]{1,100}$
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: set
                  versionedTopics:
                    description: VersionedTopics get the versioned notifications,
                      and those in topics the others.
                    items:
                      pattern: ^[-_A-Za-z0-9]{1,100}$
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: set
                required:
                - hosts
                - secretRef
                type: object
              policy:
                additionalProperties:
                  type: string
                description: Policy overrides the service's access rules, by rule
                  name.
                type: object
              release:
                description: |-
                  Release is the OpenStack release in the image. Unset, it follows from the image's tag, or is 2025.1.
                  Changing it upgrades the service.
                enum:
                - "2025.1"
                - "2025.2"
                - "2026.1"
                type: string
              scheduler:
                description: Scheduler picks a hypervisor for each server, and discovers
                  new hypervisors.
                properties:
                  autoscaling:
                    description: Autoscaling hands the number of replicas to a HorizontalPodAutoscaler.
                    properties:
                      maxReplicas:
                        description: MaxReplicas is the upper limit.
                        format: int32
                        maximum: 1000
                        minimum: 1
                        type: integer
                      minReplicas:
                        description: MinReplicas is the component's replicas unless
                          set.
                        format: int32
                        minimum: 1
                        type: integer
                      targetCPUUtilization:
                        default: 80
                        description: TargetCPUUtilization is the percentage of the
                          CPU request to aim for.
                        format: int32
                        minimum: 1
                        type: integer
                    required:
                    - maxReplicas
                    type: object
                    x-kubernetes-validations:
                    - message: minReplicas must not exceed maxReplicas
                      rule: '!has(self.minReplicas) || self.minReplicas <= self.maxReplicas'
                  externalScheduler:
                    description: ExternalScheduler re-ranks the hypervisors that Nova
                      has chosen. On any error Nova keeps its own order.
                    properties:
                      enabled:
                        description: Enabled is false unless set.
                        type: boolean
                      endpoint:
                        description: Endpoint is its address, without the path `/scheduler/<service>/external`.
                        maxLength: 2048
                        pattern: ^https?://[^\s/@]+(/\S*)?$
                        type: string
                      pipeline:
                        description: Pipeline names the Cortex Pipeline to ask. Unset,
                          Cortex chooses one.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: an external scheduler that is enabled needs an endpoint
                      rule: '!has(self.enabled) || !self.enabled || has(self.endpoint)'
                  filters:
                    description: Filters join Nova's default ones, or those in spec.config.
                      The image has to have them, but for `lease_filter.LeaseFilter`,
                      which extends Blazar's.
                    items:
                      description: Filter is one of the scheduler's filters.
                      properties:
                        name:
                          description: Name is its class, with the module.
                          maxLength: 200
                          pattern: ^\w+(\.\w+)+$
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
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
                    description: Replicas is 1 unless set. With autoscaling it is
                      the default of minReplicas.
                    format: int32
                    maximum: 1000
                    minimum: 0
                    type: integer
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
                  workers:
                    description: Workers is the number of processes in each pod. The
                      default is 1.
                    format: int32
                    maximum: 128
                    minimum: 1
                    type: integer
                type: object
              serviceAuth:
                description: 'ServiceAuth is accepted and has no effect: Nova calls
                  every service with the login in keystone.'
                properties:
                  cinderServiceUserRef:
                    description: ObjectRef names an object.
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
                    required:
                    - name
                    type: object
                  glanceServiceUserRef:
                    description: ObjectRef names an object.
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
                    required:
                    - name
                    type: object
                  neutronServiceUserRef:
                    description: ObjectRef names an object.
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
                    required:
                    - name
                    type: object
                  placementServiceUserRef:
                    description: ObjectRef names an object.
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
                    required:
                    - name
                    type: object
                type: object
              tls:
                description: TLS is off unless it names a certificate, which must
                  be for the full names of the service's Services.
                properties:
                  certSecretRef:
                    description: CertSecretRef holds `tls.crt`, `tls.key` and `ca.crt`,
                      as cert-manager writes them. A renewal is picked up.
                    properties:
                      name:
                        description: Name is the Secret's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                    - name
                    type: object
                  enabled:
                    description: Enabled is true if certSecretRef is set.
                    type: boolean
                type: object
                x-kubernetes-validations:
                - message: TLS that is enabled needs a certSecretRef
                  rule: '!has(self.enabled) || !self.enabled || has(self.certSecretRef)'
              upgrade:
                description: Upgrade adjusts what happens when the release changes.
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
              volumes:
                description: Volumes lets the hypervisors attach Cinder's volumes.
                properties:
                  iscsi:
                    description: ISCSI is for an LVM back end. It uses the node's
                      own iscsid, which must be running.
                    type: boolean
                  rbd:
                    description: RBD holds the login of each of Cinder's RBD back
                      ends.
                    items:
                      description: VolumeLogin is the key of one RBD back end, which
                        becomes a libvirt secret.
                      properties:
                        cephClientRef:
                          description: |-
                            CephClientRef names a Rook CephClient, whose key and monitors are followed as they change.
                            One in another namespace must list this one in its annotation `c5c3.io/allowed-namespaces`.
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
                        cephSecretRef:
                          description: 'CephSecretRef holds `userID`, the bare key
                            `userKey`, and `monitors`: each `host` or `host:port`,
                            with commas.'
                          properties:
                            name:
                              description: Name is the Secret's name.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        name:
                          description: Name is the back end's name in the Cinder resource.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                          x-kubernetes-validations:
                          - message: this is the name of a section in the service's
                              configuration
                            rule: '!(self in [''default'', ''database''])'
                        secretUUID:
                          description: SecretUUID is the back end's rbd_secret_uuid,
                            if that does not follow from its name.
                          pattern: ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$
                          type: string
                      required:
                      - name
                      type: object
                      x-kubernetes-validations:
                      - message: set cephSecretRef or cephClientRef
                        rule: has(self.cephSecretRef) || has(self.cephClientRef)
                    maxItems: 16
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                type: object
            required:
            - database
            - keystone
            - messaging
            type: object
          status:
            description: NovaStatus is the observed state of Nova.
            properties:
              cells:
                description: Cells describes the cells that hold hypervisors.
                items:
                  description: CellStatus describes one cell.
                  properties:
                    computeNodes:
                      description: ComputeNodes is the number of hypervisors that
                        are mapped to the cell.
                      type: integer
                    name:
                      description: Name is the cell's name.
                      type: string
                    status:
                      description: Status is Ready when Nova can use every running
                        hypervisor, and otherwise Pending.
                      type: string
                  required:
                  - computeNodes
                  - name
                  - status
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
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
              databaseConnections:
                description: DatabaseConnections is the most connections that the
                  service can open, during a rollout too.
                format: int32
                type: integer
              endpoint:
                description: Endpoint is the API's address inside the cluster.
                type: string
              hypervisorAddresses:
                description: HypervisorAddresses are those that the certificate in
                  spec.compute has to cover.
                items:
                  type: string
                type: array
              hypervisors:
                description: Hypervisors lists the cloud's nodes, and those that it
                  has yet to remove.
                items:
                  description: Hypervisor is one node.
                  properties:
                    address:
                      description: Address is the node's.
                      type: string
                    closedAt:
                      description: ClosedAt is when it was disabled for a drain or
                        a release.
                      format: date-time
                      type: string
                    moves:
                      description: Moves lists the servers that a drain has tried,
                        or cannot try, and that are still there.
                      items:
                        description: Move is a drain's work on one server.
                        properties:
                          problem:
                            description: Problem says why it has not moved.
                            type: string
                          server:
                            description: Server is the server's ID.
                            type: string
                          triedAt:
                            description: TriedAt is when its last migration was asked
                              for.
                            format: date-time
                            type: string
                        required:
                        - server
                        type: object
                      type: array
                      x-kubernetes-list-map-keys:
                      - server
                      x-kubernetes-list-type: map
                    name:
                      description: Name is that of the node, and of its compute service.
                      type: string
                    pool:
                      description: Pool is unset for a node of this cluster.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    state:
                      description: State says whether it takes servers.
                      enum:
                      - Joining
                      - Open
                      - Closed
                      - Empty
                      - Leaving
                      type: string
                  required:
                  - name
                  - state
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              pools:
                description: Pools lists those that the cloud uses, or has yet to
                  leave.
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
              release:
                description: Release is the OpenStack release that was last rolled
                  out in full.
                enum:
                - "2025.1"
                - "2025.2"
                - "2026.1"
                type: string
              secretsInUse:
                additionalProperties:
                  type: string
                description: SecretsInUse has a digest of each Secret that was read
                  when the resource was last Ready. No pod has an older one.
                type: object
              upgrade:
                description: Upgrade is present while the release changes.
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
                - startedAt
                - to
                type: object
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: metadata.name must start with a letter and have no dot and at most
            40 characters, since the children's names are made from it
          rule: self.metadata.name.matches('^[a-z][-a-z0-9]{0,39}$')
    served: true
    storage: true
    subresources:
      status: {}
