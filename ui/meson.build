plot = declare_dependency(dependencies: datasets)
