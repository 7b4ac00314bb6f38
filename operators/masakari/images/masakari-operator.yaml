goPackage: operators/masakari/cmd
chart: charts/masakari-operator
