goPackage: labels-injector/cmd
chart: charts/labels-injector
