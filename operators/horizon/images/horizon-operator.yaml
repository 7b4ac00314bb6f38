goPackage: operators/horizon/cmd
chart: charts/horizon-operator
