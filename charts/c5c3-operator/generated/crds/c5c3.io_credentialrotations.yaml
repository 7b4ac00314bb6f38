---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: credentialrotations.c5c3.io
spec:
  group: c5c3.io
  names:
    categories:
    - c5c3
    kind: CredentialRotation
    listKind: CredentialRotationList
    plural: credentialrotations
    singular: credentialrotation
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.targetServiceUser
      name: User
      type: string
    - jsonPath: .spec.rotationType
      name: Type
      type: string
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.lastRotation
      name: Last
      type: date
    - jsonPath: .status.nextRotation
      name: Next
      type: string
    - jsonPath: .status.conditions[?(@.type=="Rotated")].message
      name: Message
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: CredentialRotation replaces one credential of a ControlPlane,
          with no failed request.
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
            description: CredentialRotationSpec names one credential of a ControlPlane.
              Changing the annotation c5c3.io/rotate rotates it now.
            properties:
              controlPlaneRef:
                description: ControlPlaneRef is the namespace's only ControlPlane
                  unless set.
                properties:
                  name:
                    description: Name is the ControlPlane's name.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - name
                type: object
              gracePeriodDays:
                default: 1
                description: |-
                  GracePeriodDays is how long the old credential works after its last consumer has left it.
                  A rotation by annotation ends the grace period of the one before. The administrator's password has none.
                format: int32
                maximum: 365
                minimum: 0
                type: integer
              rotationType:
                default: applicationCredential
                description: RotationType says which of the user's credentials it
                  is.
                enum:
                - applicationCredential
                - database
                - messaging
                - servicePassword
                - adminPassword
                type: string
              schedule:
                description: Schedule, if set, rotates it by its age.
                properties:
                  intervalDays:
                    description: IntervalDays is the age that a credential should
                      not reach.
                    format: int32
                    maximum: 3650
                    minimum: 1
                    type: integer
                  preRotationDays:
                    description: PreRotationDays is how much sooner its rotation begins.
                    format: int32
                    minimum: 0
                    type: integer
                required:
                - intervalDays
                type: object
                x-kubernetes-validations:
                - message: preRotationDays must be less than intervalDays
                  rule: '!has(self.preRotationDays) || self.preRotationDays < self.intervalDays'
              targetServiceUser:
                description: TargetServiceUser is a service's name, nova-compute or
                  k-orc. For adminPassword it is admin, or unset.
                maxLength: 253
                pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                type: string
            type: object
            x-kubernetes-validations:
            - message: targetServiceUser is required
              rule: has(self.targetServiceUser) || self.rotationType == 'adminPassword'
            - message: 'the credential cannot change: create another CredentialRotation'
              rule: self.rotationType == oldSelf.rotationType && has(self.targetServiceUser)
                == has(oldSelf.targetServiceUser) && (!has(self.targetServiceUser)
                || self.targetServiceUser == oldSelf.targetServiceUser)
            - message: 'controlPlaneRef cannot change: create another CredentialRotation'
              rule: '!has(oldSelf.controlPlaneRef) || (has(self.controlPlaneRef) &&
                self.controlPlaneRef.name == oldSelf.controlPlaneRef.name)'
          status:
            description: CredentialRotationStatus is the observed state of a credential.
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
              currentCredentialID:
                description: CurrentCredentialID is the ID of the application credential
                  that consumers get, or else the name of their user.
                type: string
              lastRequest:
                description: LastRequest is the last value of the annotation c5c3.io/rotate
                  that began a rotation.
                type: string
              lastRotation:
                description: LastRotation is when the current credential replaced
                  the one before.
                format: date-time
                type: string
              nextRotation:
                description: NextRotation is when the schedule begins the next one.
                format: date-time
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              phase:
                description: Phase is Idle, Creating, RollingOut or GracePeriod.
                type: string
              revocation:
                description: Revocation is when the grace period ends.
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
        x-kubernetes-validations:
        - message: metadata.name must have at most 63 characters
          rule: size(self.metadata.name) <= 63
    served: true
    storage: true
    subresources:
      status: {}
