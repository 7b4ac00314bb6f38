goPackage: operators/cyborg/cmd
chart: charts/cyborg-operator
