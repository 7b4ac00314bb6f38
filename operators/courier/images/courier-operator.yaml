goPackage: operators/courier/cmd
chart: charts/courier-operator
