goPackage: operators/neutron/cmd
chart: charts/neutron-operator
