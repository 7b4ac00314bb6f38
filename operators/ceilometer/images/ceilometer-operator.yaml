goPackage: operators/ceilometer/cmd
chart: charts/ceilometer-operator
