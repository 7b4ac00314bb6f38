goPackage: operators/nova/cmd
chart: charts/nova-operator
