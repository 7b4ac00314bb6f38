goPackage: operators/keystone/cmd
chart: charts/keystone-operator
