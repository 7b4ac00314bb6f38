goPackage: operators/ovn/cmd
chart: charts/ovn-operator
