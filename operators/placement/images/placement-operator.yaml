goPackage: operators/placement/cmd
chart: charts/placement-operator
