---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: openstackdataplanes.dataplane.openstack.c5c3.io
spec:
  group: dataplane.openstack.c5c3.io
  names:
    categories:
    - c5c3
    kind: OpenStackDataPlane
    listKind: OpenStackDataPlaneList
    plural: openstackdataplanes
    shortNames:
    - dataplane
    singular: openstackdataplane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.configuredHosts
      name: Hosts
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
        description: |-
          OpenStackDataPlane runs a cloud's agents on hosts outside Kubernetes. It configures a host when that host's input
          changes, and each time that its annotation `c5c3.io/run` gets a new value.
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
            description: |-
              OpenStackDataPlaneSpec lists the hosts, and the resources whose agents run there.
              Each of those has to name this one in its `hypervisors.dataPlaneRef`.
            properties:
              agentRefs:
                description: AgentRefs name further resources whose agents run on
                  compute hosts.
                items:
                  description: AgentRef names a resource with an agent.
                  properties:
                    name:
                      description: Name is the object's name.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                      type: string
                    service:
                      description: Service is the one that the resource runs.
                      enum:
                      - ceilometer
                      - masakari
                      - cyborg
                      maxLength: 20
                      type: string
                  required:
                  - name
                  - service
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
                x-kubernetes-validations:
                - message: a host can run one agent of each service
                  rule: self.all(a, self.exists_one(b, a.service == b.service))
              hosts:
                description: Hosts are configured over SSH. One that is removed here
                  is drained, and then cleared.
                items:
                  description: Host is a machine with systemd, Python and an SSH server.
                  properties:
                    address:
                      description: Address is its IP address for tunnels, migrations
                        and consoles.
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                    cordoned:
                      description: Cordoned has Nova disable the host and move its
                        servers away.
                      type: boolean
                    hostKey:
                      description: HostKey is its SSH server's public key, as in /etc/ssh/ssh_host_ed25519_key.pub.
                        A server with another gets nothing.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    name:
                      description: Name is its name in Nova and OVN, which no other
                        hypervisor of the cloud may have.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    role:
                      default: compute
                      description: Role is compute or gateway.
                      enum:
                      - compute
                      - gateway
                      type: string
                    sshAddress:
                      description: SSHAddress is the IP address of that server, if
                        it is not the host's address.
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                    sshPort:
                      default: 22
                      description: SSHPort is its port.
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    sshUser:
                      default: root
                      description: SSHUser is root, or a user who may use sudo without
                        a password.
                      pattern: ^[a-zA-Z0-9_][-a-zA-Z0-9_.@]{0,63}$
                      type: string
                  required:
                  - address
                  - hostKey
                  - name
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              image:
                description: Image replaces the Jobs' default image, `<operator's
                  registry>/ansible:2.19`.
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
              lostHosts:
                description: LostHosts names removed hosts that will not answer again.
                  They are forgotten, and keep what they have.
                items:
                  description: ObjectName is the name of a Kubernetes object.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: set
              maxUnavailable:
                default: 1
                description: MaxUnavailable is how many hosts take a change at once.
                  One where it fails keeps its turn. New hosts need none.
                format: int32
                minimum: 1
                type: integer
              networkPolicy:
                description: NetworkPolicy, if set, fences the Jobs' pods.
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
              neutronRef:
                description: NeutronRef names the Neutron whose metadata agent runs
                  on compute hosts.
                properties:
                  name:
                    description: Name is the object's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              nodeSelector:
                additionalProperties:
                  type: string
                description: NodeSelector limits the pods to nodes with these labels.
                type: object
              novaRef:
                description: NovaRef names the Nova, for compute hosts.
                properties:
                  name:
                    description: Name is the object's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              ovnRef:
                description: OVNRef names the OVNCluster.
                properties:
                  name:
                    description: Name is the object's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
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
              sshKeySecretRef:
                description: SSHKeySecretRef holds a key without a passphrase in `ssh-privatekey`.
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
            required:
            - ovnRef
            - sshKeySecretRef
            type: object
            x-kubernetes-validations:
            - message: a compute host needs novaRef
              rule: has(self.novaRef) || !has(self.hosts) || self.hosts.all(h, h.role
                == 'gateway')
          status:
            description: OpenStackDataPlaneStatus is how far each host is.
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
              configuredHosts:
                description: ConfiguredHosts counts those that have their current
                  input, as in 2/3.
                type: string
              hosts:
                description: Hosts also has those that are leaving.
                items:
                  description: HostStatus is the outcome of a host's last run. Between
                    runs, Nova and OVN know whether its agents are up.
                  properties:
                    address:
                      description: Address is its IP address for tunnels, migrations
                        and consoles.
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                    configuredAt:
                      description: ConfiguredAt is when a run last succeeded.
                      format: date-time
                      type: string
                    cordoned:
                      description: Cordoned has Nova disable the host and move its
                        servers away.
                      type: boolean
                    hostKey:
                      description: HostKey is its SSH server's public key, as in /etc/ssh/ssh_host_ed25519_key.pub.
                        A server with another gets nothing.
                      maxLength: 2048
                      minLength: 1
                      type: string
                    input:
                      description: Input is a digest of all that its last run got.
                      type: string
                    message:
                      description: Message says what it waits for, or why it failed.
                      type: string
                    name:
                      description: Name is its name in Nova and OVN, which no other
                        hypervisor of the cloud may have.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                      type: string
                    revision:
                      description: Revision counts its inputs.
                      format: int64
                      type: integer
                    role:
                      default: compute
                      description: Role is compute or gateway.
                      enum:
                      - compute
                      - gateway
                      type: string
                    sshAddress:
                      description: SSHAddress is the IP address of that server, if
                        it is not the host's address.
                      maxLength: 45
                      type: string
                      x-kubernetes-validations:
                      - message: must be an IP address
                        rule: isIP(self)
                    sshPort:
                      default: 22
                      description: SSHPort is its port.
                      format: int32
                      maximum: 65535
                      minimum: 1
                      type: integer
                    sshUser:
                      default: root
                      description: SSHUser is root, or a user who may use sudo without
                        a password.
                      pattern: ^[a-zA-Z0-9_][-a-zA-Z0-9_.@]{0,63}$
                      type: string
                    state:
                      description: State is how far it is.
                      type: string
                  required:
                  - address
                  - hostKey
                  - name
                  - state
                  type: object
                maxItems: 1024
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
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
            40 characters, since the children's names are made from it
          rule: self.metadata.name.matches('^[a-z][-a-z0-9]{0,39}$')
    served: true
    storage: true
    subresources:
      status: {}
