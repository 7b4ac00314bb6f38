goPackage: operators/manila/cmd
chart: charts/manila-operator
