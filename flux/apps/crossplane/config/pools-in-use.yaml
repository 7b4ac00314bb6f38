apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: c5c3-pools-in-use}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [crossplane.c5c3.io], apiVersions: ["*"], resources: ["*"], operations: [DELETE]}
  validations:
    - expression: size(oldObject.?status.?usedBy.orValue([])) == 0
      messageExpression: "'the pool is in use by ' + oldObject.status.usedBy.join(', ')"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: c5c3-pools-in-use}
spec:
  policyName: c5c3-pools-in-use
  validationActions: [Deny]
