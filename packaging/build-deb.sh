#!/usr/bin/env bash
# Builds the working tree into build-deb/kernelscope_VERSION_ARCHITECTURE.deb. It needs no root.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

# Debian's tools write into the source folder and its parent, so they get a copy.
source=build-deb/source
rm -rf "$source" build-deb/kernelscope_*
mkdir -p "$source"
tar --create --exclude-vcs --exclude './build*' . | tar --extract --directory "$source"
cd "$source"
mv packaging/debian .

version=$(meson introspect --projectinfo meson.build | jq --raw-output .version)
cat >debian/changelog <<END
kernelscope ($version) unstable; urgency=medium

  * Package Kernelscope $version.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date --rfc-email)
END
cp datasets/bundled/README.md bundled-data.md

# debhelper builds with an empty home, which would hide the cache.
CCACHE_DIR=$(ccache --get-config cache_dir) DEB_BUILD_OPTIONS='nocheck noautodbgsym terse' \
  dpkg-buildpackage --build=binary --no-sign >&2
cd ..
rm -rf source
realpath kernelscope_*.deb
