# What the benchmarks are measured against. ./dev bench installs it, again after any change here.
channels:
  - conda-forge
dependencies:
  - python
  - numpy
  - scipy
  - pandas
  - scikit-learn
  - opentsne
  - umap-learn
  - pynndescent
  - faiss-cpu
  - scanpy
