goPackage: operators/cortex/cmd
chart: charts/cortex-operator
