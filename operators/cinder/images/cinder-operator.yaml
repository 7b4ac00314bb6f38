goPackage: operators/cinder/cmd
chart: charts/cinder-operator
