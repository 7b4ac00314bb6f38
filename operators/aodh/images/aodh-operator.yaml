goPackage: operators/aodh/cmd
chart: charts/aodh-operator
