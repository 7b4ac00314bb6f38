# Written by `make generate`.
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xcontrolplaneclusters.crossplane.c5c3.io
spec:
  claimNames:
    kind: ControlPlaneCluster
    plural: controlplaneclusters
  defaultCompositeDeletePolicy: Foreground
  defaultCompositionRef:
    name: controlplanecluster-production
  group: crossplane.c5c3.io
  names:
    kind: XControlPlaneCluster
    plural: xcontrolplaneclusters
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.clusterName
      name: Shoot
      type: string
    - jsonPath: .status.message
      name: Message
      type: string
    name: v1alpha1
    referenceable: true
    schema:
      openAPIV3Schema:
        description: ControlPlaneCluster is a Crossplane claim for a Shoot that runs
          clouds' APIs.
        properties:
          spec:
            description: ControlPlaneClusterSpec describes its nodes.
            properties:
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
              highAvailability:
                default: true
                description: HighAvailability has the Shoot's own control plane outlive
                  a node.
                type: boolean
                x-kubernetes-validations:
                - message: Gardener cannot turn high availability off
                  rule: self || !oldSelf
              kubernetesVersion:
                description: KubernetesVersion is Gardener's default unless set.
                pattern: ^[0-9]+\.[0-9]+(\.[0-9]+)?$
                type: string
              machinePool:
                description: MachinePool is a zone of Gardener's CloudProfile. Unset,
                  the Composition's zones are used.
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
              machineType:
                description: MachineType is the Composition's unless set.
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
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
              volumeSize:
                anyOf:
                - type: integer
                - type: string
                default: 200Gi
                description: VolumeSize is each node's disk.
                pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                x-kubernetes-int-or-string: true
              workers:
                default: 5
                description: Workers is the number of nodes.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
            required:
            - region
            type: object
            x-kubernetes-validations:
            - message: name cannot change
              rule: has(self.name) == has(oldSelf.name) && (!has(self.name) || self.name
                == oldSelf.name)
          status:
            description: ClusterStatus is what every pool reports.
            properties:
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
