# Written by `make generate`.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xhypervisorclusters.crossplane.c5c3.io
spec:
  claimNames:
    kind: HypervisorCluster
    plural: hypervisorclusters
  defaultCompositeDeletePolicy: Foreground
  defaultCompositionRef:
    name: hypervisorcluster-production
  group: crossplane.c5c3.io
  names:
    kind: XHypervisorCluster
    plural: xhypervisorclusters
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.clusterName
      name: Shoot
      type: string
    - jsonPath: .status.nodeCount
      name: Nodes
      type: integer
    - jsonPath: .status.message
      name: Message
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: HypervisorCluster is a Crossplane claim for a Shoot of hypervisors,
          and its HypervisorPool.
        properties:
          spec:
            description: HypervisorClusterSpec describes its nodes.
            properties:
              controlPlaneCluster:
                description: ControlPlaneCluster is the one whose clouds may use the
                  pool. The default is `<region>-control-plane`.
                maxLength: 40
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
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
              labels:
                additionalProperties:
                  type: string
                description: 'Labels go on every node. `dedicated: "true"` also has
                  the effect of the field dedicated.'
                type: object
              maxWorkers:
                default: 100
                description: MaxWorkers is the most that Gardener's autoscaler may
                  add up to.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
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
                default: 20
                description: Workers is the least number of nodes.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
            required:
            - region
            type: object
            x-kubernetes-validations:
            - message: workers must not exceed maxWorkers
              rule: self.workers <= self.maxWorkers
            - message: controlPlaneCluster cannot change
              rule: has(self.controlPlaneCluster) == has(oldSelf.controlPlaneCluster)
                && (!has(self.controlPlaneCluster) || self.controlPlaneCluster ==
                oldSelf.controlPlaneCluster)
            - message: name cannot change
              rule: has(self.name) == has(oldSelf.name) && (!has(self.name) || self.name
                == oldSelf.name)
          status:
            description: HypervisorClusterStatus adds what its HypervisorPool reports.
            properties:
              availableCapacity:
                description: AvailableCapacity is that of the nodes that no cloud
                  has.
                properties:
                  memoryGB:
                    description: MemoryGB is in GiB.
                    format: int64
                    type: integer
                  vcpus:
                    description: VCPUs counts processor threads.
                    format: int64
                    type: integer
                required:
                - memoryGB
                - vcpus
                type: object
              clusterName:
                description: ClusterName is the Shoot's name, which Gardener keeps
                  short.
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
              nodeCount:
                description: NodeCount counts the hypervisors.
                format: int32
                type: integer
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
