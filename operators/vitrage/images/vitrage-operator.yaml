goPackage: operators/vitrage/cmd
chart: charts/vitrage-operator
