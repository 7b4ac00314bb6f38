goPackage: operators/ironic/cmd
chart: charts/ironic-operator
