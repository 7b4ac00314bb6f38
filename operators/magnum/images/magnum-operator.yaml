goPackage: operators/magnum/cmd
chart: charts/magnum-operator
