goPackage: operators/trove/cmd
chart: charts/trove-operator
