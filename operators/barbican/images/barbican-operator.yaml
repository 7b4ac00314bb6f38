goPackage: operators/barbican/cmd
chart: charts/barbican-operator
