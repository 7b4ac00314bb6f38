goPackage: operators/watcher/cmd
chart: charts/watcher-operator
