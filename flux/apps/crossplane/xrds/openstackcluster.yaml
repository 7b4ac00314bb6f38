# Written by `make generate`.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xopenstackclusters.c5c3.io
spec:
  claimNames:
    kind: OpenStackCluster
    plural: openstackclusters
  defaultCompositeDeletePolicy: Foreground
  defaultCompositionRef:
    name: openstackcluster-production
  group: c5c3.io
  names:
    kind: XOpenStackCluster
    plural: xopenstackclusters
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.endpoints.keystone
      name: Keystone
      priority: 1
      type: string
    - jsonPath: .status.message
      name: Message
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: OpenStackCluster is a Crossplane claim that orders a cloud on
          existing pools.
        properties:
          spec:
            description: OpenStackClusterSpec is what a tenant may choose.
            properties:
              controlPlaneCluster:
                description: ControlPlaneCluster runs the cloud's APIs. The default
                  is `<region>-control-plane`.
                maxLength: 40
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              cortex:
                default: {}
                description: Cortex is the external scheduler. It never makes the
                  claim unready.
                properties:
                  enabled:
                    default: true
                    description: Enabled has an effect only with Nova.
                    type: boolean
                  pipelines:
                    default:
                    - nova
                    - cinder
                    description: Pipelines are the services that ask it.
                    items:
                      description: Pipeline is a service that asks Cortex.
                      enum:
                      - nova
                      - cinder
                      type: string
                    type: array
                    x-kubernetes-list-type: set
                type: object
              deletionPolicy:
                description: |-
                  DeletionPolicy is Retain unless set: a deleted claim leaves its namespace, databases, keys and Ceph pools,
                  and a claim of the same name in the same namespace has them again.
                enum:
                - Retain
                - Delete
                type: string
              hypervisorClusters:
                description: HypervisorClusters are the pools to take nodes in. Each
                  becomes an availability zone.
                items:
                  description: Name is a pool's name, which is unique among the three
                    kinds.
                  maxLength: 40
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 16
                minItems: 1
                type: array
                x-kubernetes-list-type: set
              network:
                default: {}
                description: Network is the cloud's connection to the outside.
                properties:
                  externalNetwork:
                    description: ExternalNetwork is the name of a flat network for
                      routers and floating IPs.
                    maxLength: 255
                    minLength: 1
                    type: string
                  mtu:
                    default: 1500
                    description: MTU is that of the physical networks.
                    format: int32
                    maximum: 9216
                    minimum: 1280
                    type: integer
                  subnet:
                    description: Subnet holds its addresses.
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
                - message: subnet needs an externalNetwork
                  rule: has(self.externalNetwork) || !has(self.subnet)
              region:
                description: Region is that of every pool, and of the cloud's endpoints.
                maxLength: 26
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
                x-kubernetes-validations:
                - message: the region cannot change
                  rule: self == oldSelf
              services:
                default: {}
                description: Services are those beside Keystone and Placement.
                properties:
                  barbican:
                    default: false
                    description: Barbican keeps secrets.
                    type: boolean
                  cinder:
                    default: true
                    description: Cinder makes volumes.
                    type: boolean
                  designate:
                    default: false
                    description: Designate serves DNS zones.
                    type: boolean
                  glance:
                    default: true
                    description: Glance keeps images.
                    type: boolean
                  heat:
                    default: false
                    description: Heat builds stacks.
                    type: boolean
                  horizon:
                    default: false
                    description: Horizon is the dashboard.
                    type: boolean
                  magnum:
                    default: false
                    description: Magnum makes Kubernetes clusters.
                    type: boolean
                  manila:
                    default: false
                    description: Manila makes shares, and brings storage.ceph.filesystem
                      with it.
                    type: boolean
                  neutron:
                    default: true
                    description: Neutron makes networks.
                    type: boolean
                  nova:
                    default: true
                    description: Nova runs servers.
                    type: boolean
                  octavia:
                    default: false
                    description: Octavia makes load balancers.
                    type: boolean
                type: object
              size:
                description: Size can change. The database and the broker keep their
                  members when it shrinks.
                enum:
                - small
                - medium
                - large
                - xlarge
                type: string
              storage:
                default: {}
                description: Storage describes the cloud's Ceph pools.
                properties:
                  ceph:
                    default: {}
                    description: Ceph applies to each of the storage clusters.
                    properties:
                      ephemeralPool:
                        default: {}
                        description: EphemeralPool holds the disks of Nova's servers.
                        properties:
                          enabled:
                            default: true
                            description: Enabled is false for disks on the hypervisors.
                            type: boolean
                          replication:
                            default: 2
                            description: Replication is the number of copies.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                        type: object
                      filesystem:
                        default: {}
                        description: Filesystem is a CephFS for Manila, on every storage
                          cluster.
                        properties:
                          dataPoolReplication:
                            default: 3
                            description: DataPoolReplication is the number of copies
                              of the files.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                          enabled:
                            description: Enabled creates it even without Manila.
                            type: boolean
                          metadataPoolReplication:
                            default: 3
                            description: MetadataPoolReplication is the number of
                              copies of the directories.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                        type: object
                      imagePool:
                        default: {}
                        description: ImagePool is Glance's.
                        properties:
                          compression:
                            default: aggressive
                            description: Compression is BlueStore's mode.
                            enum:
                            - none
                            - passive
                            - aggressive
                            - force
                            type: string
                          replication:
                            default: 3
                            description: Replication is the number of copies.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                        type: object
                      objectStore:
                        default: {}
                        description: ObjectStore gives the cloud Swift's API, from
                          Ceph's gateway.
                        properties:
                          dataPoolReplication:
                            default: 3
                            description: DataPoolReplication is the number of copies.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                          enabled:
                            description: Enabled is false unless set.
                            type: boolean
                        type: object
                      volumePool:
                        default: {}
                        description: VolumePool is Cinder's, on every storage cluster.
                        properties:
                          compression:
                            default: aggressive
                            description: Compression is BlueStore's mode.
                            enum:
                            - none
                            - passive
                            - aggressive
                            - force
                            type: string
                          quotaGB:
                            description: QuotaGB is in GiB, on each storage cluster.
                              Zero is no limit.
                            format: int64
                            maximum: 8000000
                            minimum: 0
                            type: integer
                          replication:
                            default: 3
                            description: Replication is the number of copies.
                            format: int32
                            maximum: 5
                            minimum: 1
                            type: integer
                        type: object
                    type: object
                type: object
              storageClusters:
                description: StorageClusters each become a volume type. Images, servers'
                  disks and objects stay on the one that was first when the cloud
                  was created.
                items:
                  description: Name is a pool's name, which is unique among the three
                    kinds.
                  maxLength: 40
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 14
                minItems: 1
                type: array
                x-kubernetes-list-type: set
              tls:
                default: {}
                description: TLS secures the cloud's connections.
                properties:
                  enabled:
                    default: true
                    description: Enabled gives the cloud a private CA.
                    type: boolean
                  issuerRef:
                    description: IssuerRef names a ClusterIssuer of the control-plane
                      cluster, which signs the public host names.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
            required:
            - hypervisorClusters
            - region
            - size
            - storageClusters
            type: object
            x-kubernetes-validations:
            - message: 'controlPlaneCluster cannot change: the databases would stay
                behind'
              rule: has(self.controlPlaneCluster) == has(oldSelf.controlPlaneCluster)
                && (!has(self.controlPlaneCluster) || self.controlPlaneCluster ==
                oldSelf.controlPlaneCluster)
            - message: nova needs neutron and glance
              rule: '!self.services.nova || (self.services.neutron && self.services.glance)'
            - message: manila and designate need neutron
              rule: self.services.neutron || !(self.services.manila || self.services.designate)
            - message: octavia needs nova
              rule: self.services.nova || !self.services.octavia
            - message: magnum needs nova and heat
              rule: '!self.services.magnum || (self.services.nova && self.services.heat)'
          status:
            description: OpenStackClusterStatus is what was last seen of the cloud.
            properties:
              cephResources:
                description: CephResources have the same names on every storage cluster.
                properties:
                  client:
                    description: Client is the cloud's user.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                  ephemeralPool:
                    description: EphemeralPool is Nova's.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                  filesystem:
                    description: Filesystem is Manila's.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                  imagePool:
                    description: ImagePool is Glance's.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                  objectStore:
                    description: ObjectStore is Swift's pool.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                  volumePool:
                    description: VolumePool is Cinder's.
                    properties:
                      name:
                        description: Name is its name in Ceph.
                        type: string
                      quotaBytes:
                        description: QuotaBytes is a pool's limit.
                        format: int64
                        type: integer
                      secretRef:
                        description: SecretRef names the Secret with the client's
                          login to the first storage cluster, in the cloud's namespace.
                        type: string
                      status:
                        description: Status is the worst on any storage cluster.
                        enum:
                        - Creating
                        - Ready
                        - Degraded
                        - Failed
                        type: string
                    required:
                    - name
                    - status
                    type: object
                type: object
              consumedPools:
                description: ConsumedPools are those that the cloud uses, or has yet
                  to leave.
                properties:
                  hypervisor:
                    description: Hypervisor lists the HypervisorClusters.
                    items:
                      description: ConsumedHypervisors is a cloud's share of a pool.
                      properties:
                        name:
                          description: Name is the pool's.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        nodeCount:
                          description: NodeCount is how many nodes the cloud has there.
                          type: integer
                        status:
                          description: Status is the pool's own phase.
                          enum:
                          - Pending
                          - Provisioning
                          - Ready
                          - Degraded
                          - Failed
                          type: string
                      required:
                      - name
                      - nodeCount
                      type: object
                    type: array
                  storage:
                    description: Storage lists the StorageClusters.
                    items:
                      description: ConsumedStorage is a storage cluster.
                      properties:
                        availableCapacity:
                          description: AvailableCapacity is the whole cluster's, before
                            replication. Rook does not report a pool's.
                          type: string
                        name:
                          description: Name is the pool's.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        status:
                          description: Status is the pool's own phase.
                          enum:
                          - Pending
                          - Provisioning
                          - Ready
                          - Degraded
                          - Failed
                          type: string
                      required:
                      - name
                      type: object
                    type: array
                type: object
              endpoints:
                additionalProperties:
                  type: string
                description: Endpoints has each service's public address, or else
                  its internal one.
                type: object
              message:
                description: Message says what the claim waits for. The condition
                  Provisioned repeats it.
                type: string
              namespace:
                description: Namespace holds the ControlPlane `cloud`, in the control-plane
                  cluster.
                type: string
              phase:
                description: Phase sums it up.
                enum:
                - Pending
                - Provisioning
                - Ready
                - Degraded
                - Failed
                type: string
              readyDigest:
                description: ReadyDigest stands for what the claim asked for when
                  it was last Ready.
                type: string
            type: object
        required:
        - spec
        type: object
    served: true
