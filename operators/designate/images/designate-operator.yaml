goPackage: operators/designate/cmd
chart: charts/designate-operator
