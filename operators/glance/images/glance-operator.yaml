goPackage: operators/glance/cmd
chart: charts/glance-operator
