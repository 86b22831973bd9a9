# What both programs share.
arguments = declare_dependency(
  link_with: static_library('arguments', 'arguments.c', dependencies: datasets),
  dependencies: datasets)
