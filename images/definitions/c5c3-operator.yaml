goPackage: orchestrator/cmd
chart: charts/c5c3-operator
