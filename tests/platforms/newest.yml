# The newest compiler and libraries, for ./dev newest. It installs them again after any change here.
channels:
  - conda-forge
dependencies:
  - gcc
  - meson
  - ninja
  - pkg-config
  - gtk4
  - libadwaita
  - adwaita-icon-theme
  - librsvg
  - gdk-pixbuf
  - glib
  - glib-networking
  - libsoup
  - json-glib
  - json-c
  - libmatio
  - hdf5
  - openblas
  - libarchive
  - expat
  - liblzf
  - snappy
  - zstd
  - zlib
  - libpng
  - libtiff
  - libvpx
