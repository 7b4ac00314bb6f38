# Written by `make generate`.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xstorageclusters.crossplane.c5c3.io
spec:
  claimNames:
    kind: StorageCluster
    plural: storageclusters
  defaultCompositeDeletePolicy: Foreground
  defaultCompositionRef:
    name: storagecluster-production
  group: crossplane.c5c3.io
  names:
    kind: XStorageCluster
    plural: xstorageclusters
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.clusterName
      name: Shoot
      type: string
    - jsonPath: .status.health
      name: Health
      type: string
    - jsonPath: .status.capacity.available
      name: Available
      type: string
    - jsonPath: .status.message
      name: Message
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: StorageCluster is a Crossplane claim for a Shoot with a CephCluster.
        properties:
          spec:
            description: StorageClusterSpec describes its nodes and its Ceph.
            properties:
              ceph:
                default: {}
                description: Ceph describes the OSDs.
                properties:
                  deviceClass:
                    default: nvme
                    description: DeviceClass is theirs in the CRUSH map.
                    pattern: ^[a-z][a-z0-9]{0,31}$
                    type: string
                  osdCount:
                    default: 15
                    description: OSDCount is their number.
                    format: int32
                    maximum: 10000
                    minimum: 1
                    type: integer
                    x-kubernetes-validations:
                    - message: 'osdCount cannot shrink: Rook removes no OSD'
                      rule: self >= oldSelf
                  replicationFactor:
                    default: 3
                    description: ReplicationFactor is the default of Ceph's pools,
                      and what targetCapacity allows for.
                    format: int32
                    maximum: 5
                    minimum: 1
                    type: integer
                  targetCapacity:
                    anyOf:
                    - type: integer
                    - type: string
                    description: TargetCapacity is what has to fit after replication,
                      and sizes the volumes. Unset, each has 1Ti.
                    pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                    x-kubernetes-int-or-string: true
                type: object
              dedicated:
                description: Dedicated admits no cloud while another uses the pool.
                type: boolean
              deletionPolicy:
                description: 'DeletionPolicy is Retain unless set: a deleted claim
                  leaves its Shoot, and a pool of the same name has it again.'
                enum:
                - Retain
                - Delete
                type: string
              ironcore:
                default: {}
                description: IronCore picks the machines.
                properties:
                  machineClass:
                    default: baremetal-kvm
                    description: MachineClass is one of its machine types.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                  machinePool:
                    description: MachinePool is a zone of Gardener's CloudProfile.
                      Unset, the Composition's zones are used.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              kubernetesVersion:
                description: KubernetesVersion is Gardener's default unless set.
                pattern: ^[0-9]+\.[0-9]+(\.[0-9]+)?$
                type: string
              name:
                description: Name is what clouds call the pool. The default is the
                  claim's name.
                maxLength: 40
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              nodeCIDR:
                description: NodeCIDR is the Composition's unless set. Clusters that
                  share a network each need their own.
                maxLength: 49
                type: string
                x-kubernetes-validations:
                - message: must be a network, such as 192.0.2.0/24
                  rule: isCIDR(self) && cidr(self) == cidr(self).masked()
              region:
                description: Region is where it runs. Only clouds of that region may
                  use it.
                maxLength: 26
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
                x-kubernetes-validations:
                - message: the region cannot change
                  rule: self == oldSelf
              tenants:
                description: Tenants are the namespaces whose claims may start to
                  use it. Unset, all may.
                items:
                  description: NamespaceName is the name of a namespace.
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 1024
                type: array
                x-kubernetes-list-type: set
              workers:
                default: 5
                description: Workers is the number of nodes.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
                x-kubernetes-validations:
                - message: 'workers cannot shrink: Gardener would pick a node with
                    data'
                  rule: self >= oldSelf
            required:
            - region
            type: object
            x-kubernetes-validations:
            - message: 'each copy needs a worker and an OSD of its own: lower ceph.replicationFactor'
              rule: self.ceph.replicationFactor <= self.workers && self.ceph.replicationFactor
                <= self.ceph.osdCount
            - message: name cannot change
              rule: has(self.name) == has(oldSelf.name) && (!has(self.name) || self.name
                == oldSelf.name)
          status:
            description: StorageClusterStatus adds what its CephCluster reports.
            properties:
              capacity:
                description: Capacity is before replication.
                properties:
                  available:
                    description: Available is what is free.
                    type: string
                  total:
                    description: Total is that of all OSDs.
                    type: string
                  used:
                    description: Used is the rest.
                    type: string
                required:
                - available
                - total
                - used
                type: object
              clusterName:
                description: ClusterName is the Shoot's name, which Gardener keeps
                  short.
                type: string
              health:
                description: Health is Ceph's, such as HEALTH_OK.
                type: string
              kubeconfigSecretRef:
                description: KubeconfigSecretRef holds an administrator's `kubeconfig`,
                  which is kept current.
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
              message:
                description: Message says what the claim waits for. The condition
                  Provisioned repeats it.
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
              usedBy:
                description: UsedBy lists the claims that it has admitted. While there
                  is one, the pool cannot be deleted.
                items:
                  type: string
                type: array
            type: object
        required:
        - spec
        type: object
    served: true
