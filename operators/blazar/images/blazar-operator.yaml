goPackage: operators/blazar/cmd
chart: charts/blazar-operator
