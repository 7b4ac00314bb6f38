goPackage: operators/dataplane/cmd
chart: charts/dataplane-operator
