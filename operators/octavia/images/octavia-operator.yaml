goPackage: operators/octavia/cmd
chart: charts/octavia-operator
