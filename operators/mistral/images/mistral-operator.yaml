goPackage: operators/mistral/cmd
chart: charts/mistral-operator
