goPackage: operators/zaqar/cmd
chart: charts/zaqar-operator
