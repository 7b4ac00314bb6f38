goPackage: operators/cloudkitty/cmd
chart: charts/cloudkitty-operator
