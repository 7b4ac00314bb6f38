goPackage: operators/tempest/cmd
chart: charts/tempest-operator
