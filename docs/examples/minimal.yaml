# Keystone, Glance, Placement, Neutron with OVN, and Nova, with one replica of everything.
apiVersion: c5c3.io/v1alpha1
kind: ControlPlane
metadata:
  name: cloud
  namespace: openstack
spec:
  # For routers and floating IPs. Without it, `spec: {}` is enough.
  network:
    externalNetwork: public
    subnet:
      cidr: 198.51.100.0/24
      gateway: 198.51.100.1
