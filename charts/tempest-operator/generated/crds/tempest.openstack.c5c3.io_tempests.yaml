---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: tempests.tempest.openstack.c5c3.io
spec:
  group: tempest.openstack.c5c3.io
  names:
    categories:
    - c5c3
    kind: Tempest
    listKind: TempestList
    plural: tempests
    singular: tempest
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="TestsPassed")].status
      name: Passed
      type: string
    - jsonPath: .status.lastRun
      name: Last run
      type: date
    - jsonPath: .status.running
      name: Running
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.conditions[?(@.type=="TestsPassed")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Tempest runs OpenStack's test suite against a cloud: on its schedule, and each time that its annotation
          `c5c3.io/run` gets a new value.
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
            description: TempestSpec says which tests to run, and when.
            properties:
              config:
                additionalProperties:
                  additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                  description: |-
                    ConfigSection maps option names to values. A value is a string, number or boolean; a list, which is
                    joined with commas; or `{repeat: [...]}` for an option that is given several times. `$` is plain text.
                  type: object
                description: 'Config overrides the tempest.conf that each run derives
                  from the cloud: section, then option, then value.'
                type: object
              dashboardUrl:
                description: DashboardURL is Horizon's address, which the catalog
                  lacks.
                maxLength: 2048
                pattern: ^https?://[^\s/@]+(/\S*)?$
                type: string
              dependsOn:
                description: DependsOn holds back a new schedule and runs on demand
                  until each of these resources meets its condition.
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
              image:
                description: Image replaces the default image, `<operator's registry>/tempest:43`.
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
                description: Keystone is an administrator's login. With it each run
                  creates a user of its own.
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
              networkPolicy:
                description: NetworkPolicy, if set, fences a run's pod.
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
              nodeSelector:
                additionalProperties:
                  type: string
                description: NodeSelector limits the pods to nodes with these labels.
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
              schedule:
                description: Schedule is a cron expression, in UTC. Without it tests
                  run only on demand.
                maxLength: 255
                type: string
              tests:
                description: Tests selects the tests.
                properties:
                  concurrency:
                    description: Concurrency is the number of test classes that run
                      at once. The default is 2.
                    format: int32
                    maximum: 64
                    minimum: 1
                    type: integer
                  excludeRegex:
                    description: |-
                      ExcludeRegex leaves out the tests whose IDs contain it. The default is six tests that cannot pass,
                      which docs/tempest.md lists.
                    maxLength: 16384
                    type: string
                  includeRegex:
                    description: IncludeRegex is a Python regular expression that
                      a test's ID must contain. The default selects the API smoke
                      tests.
                    maxLength: 16384
                    type: string
                  services:
                    description: Services limits the run to the tests of these, which
                      must be in the catalog. Unset, it is all that are.
                    items:
                      description: Service is Tempest's name for an API, or the name
                        of a plug-in.
                      enum:
                      - identity
                      - image
                      - compute
                      - network
                      - volume
                      - object_storage
                      - dashboard
                      - heat
                      - barbican
                      - designate
                      - octavia
                      - manila
                      - ironic
                      - magnum
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                  timeout:
                    description: Timeout stops a run, which then has not passed. The
                      default is 6h.
                    maxLength: 20
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration of a second or more, such as 90m
                      rule: duration(self) >= duration('1s')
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
            required:
            - keystone
            type: object
          status:
            description: TempestStatus is the observed state of the tests.
            properties:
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
              lastDuration:
                description: LastDuration is how long it took, with its set-up and
                  clean-up.
                type: string
              lastRun:
                description: LastRun is when the last run that has ended began.
                format: date-time
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              results:
                description: Results are its results.
                properties:
                  error:
                    description: Error says why the run did not start, finish or clean
                      up.
                    type: string
                  failedTestNames:
                    description: FailedTestNames lists the first 100 that failed.
                    items:
                      type: string
                    type: array
                  failedTests:
                    description: FailedTests counts those that failed.
                    format: int32
                    type: integer
                  job:
                    description: Job is the run's Job.
                    type: string
                  passedTests:
                    description: PassedTests counts the tests that passed.
                    format: int32
                    type: integer
                  reportSecret:
                    description: ReportSecret holds every test's result as JUnit XML
                      in `junit.xml.gz`, and the run's `tempest.conf`.
                    type: string
                  skippedTests:
                    description: SkippedTests counts those that did not apply to this
                      cloud.
                    format: int32
                    type: integer
                  totalTests:
                    description: TotalTests is the sum of the three.
                    format: int32
                    type: integer
                required:
                - failedTests
                - job
                - passedTests
                - skippedTests
                - totalTests
                type: object
              running:
                description: Running is the Job of the run that is under way. Its
                  log has a line for each test.
                type: string
              secretsInUse:
                additionalProperties:
                  type: string
                description: SecretsInUse has a digest of each Secret that was read
                  when the resource was last Ready. No pod has an older one.
                type: object
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: metadata.name must start with a letter and have no dot and at most
            32 characters, since the children's names are made from it
          rule: self.metadata.name.matches('^[a-z][-a-z0-9]{0,31}$')
    served: true
    storage: true
    subresources:
      status: {}
