goPackage: operators/swift/cmd
chart: charts/swift-operator
