goPackage: operators/heat/cmd
chart: charts/heat-operator
