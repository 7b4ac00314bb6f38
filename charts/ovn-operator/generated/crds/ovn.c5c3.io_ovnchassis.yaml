---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: ovnchassis.ovn.c5c3.io
spec:
  group: ovn.c5c3.io
  names:
    categories:
    - c5c3
    kind: OVNChassis
    listKind: OVNChassisList
    plural: ovnchassis
    singular: ovnchassis
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .spec.pool
      name: Pool
      type: string
    - jsonPath: .spec.encapsulation.ip
      name: Address
      type: string
    - jsonPath: .status.gateway
      name: Gateway
      type: boolean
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
          OVNChassis describes one node's switch. An OVNCluster keeps one for each of its hypervisors, and undoes any edit.
          One that you create has no effect, and a condition says so.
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
            description: OVNChassisSpec is one node's switch.
            properties:
              bridgeMappings:
                description: BridgeMappings connect its provider networks.
                items:
                  description: BridgeMapping connects one provider network.
                  properties:
                    bridge:
                      description: Bridge is created if it is missing, and stays when
                        the mapping is removed.
                      maxLength: 15
                      pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                      type: string
                      x-kubernetes-validations:
                      - message: br-int is OVN's own bridge
                        rule: self != 'br-int'
                    interface:
                      description: Interface is added to the bridge. The node loses
                        any address on it, so it must be a spare one.
                      maxLength: 15
                      pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                      type: string
                    physicalNetwork:
                      description: PhysicalNetwork is the network's name in Neutron.
                      maxLength: 64
                      pattern: ^[A-Za-z0-9][-_.A-Za-z0-9]*$
                      type: string
                  required:
                  - bridge
                  - physicalNetwork
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-map-keys:
                - physicalNetwork
                x-kubernetes-list-type: map
              encapsulation:
                description: Encapsulation is its end of the tunnels between nodes.
                properties:
                  ip:
                    description: IP is its address.
                    maxLength: 45
                    type: string
                    x-kubernetes-validations:
                    - message: must be an IP address
                      rule: isIP(self)
                  type:
                    description: Type is the tunnel's protocol.
                    enum:
                    - geneve
                    type: string
                type: object
              hostname:
                description: Hostname is the node's name.
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              pool:
                description: Pool is the node's HypervisorPool, unless the node is
                  in this cluster.
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              systemId:
                description: SystemID is the chassis's name in OVN.
                maxLength: 253
                type: string
            required:
            - hostname
            type: object
          status:
            description: OVNChassisStatus is the observed state of a chassis.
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
              gateway:
                description: Gateway is set if the southbound database offers the
                  chassis to routers.
                type: boolean
              lastHeartbeat:
                description: LastHeartbeat is when it last confirmed a change that
                  OVN asked all chassis to confirm.
                format: date-time
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              registeredAt:
                description: RegisteredAt is when the chassis was first seen in the
                  southbound database.
                format: date-time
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
    served: true
    storage: true
    subresources:
      status: {}
