#!/usr/bin/env bash
# Usage: arm64-root.sh FOLDER PACKAGE...
# Unpacks Debian's arm64 packages into FOLDER/root, and writes FOLDER/cross.ini for meson. The
# system's own packages and lists are not touched.
set -euo pipefail
folder=$(realpath -m "$1")
root=$folder/root
libraries=$root/usr/lib/aarch64-linux-gnu
mkdir -p "$folder"/apt/{lists,archives}/partial "$root"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State="$folder/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$folder/apt"
  -o Debug::NoLocking=true)
"${apt[@]}" update
"${apt[@]}" install --download-only --no-install-recommends --yes "${@:2}"
for package in "$folder"/apt/archives/*.deb; do
  dpkg-deb --extract "$package" "$root"
done
rm -rf "$folder/apt"

find "$root" -type l -lname '/*' | while IFS= read -r link; do
  ln -sfn "$root$(readlink "$link")" "$link"
done
# What update-alternatives would link.
ln -sf "$libraries"/openblas-pthread/lib*.so* "$libraries"
ln -sf "$libraries"/openblas-pthread/pkgconfig/*.pc "$libraries/pkgconfig"
ln -sf lapack-openblas.pc "$libraries/pkgconfig/lapack.pc"
ln -sf blas-openblas.pc "$libraries/pkgconfig/blas.pc"
ln -sf hdf5-serial.pc "$libraries/pkgconfig/hdf5.pc"

cat >"$folder/cross.ini" <<END
[binaries]
c = 'aarch64-linux-gnu-gcc'
ar = 'aarch64-linux-gnu-ar'
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-cpu', 'cortex-a72', '-L', '$root']

[properties]
sys_root = '$root'
pkg_config_libdir = ['$libraries/pkgconfig', '$root/usr/share/pkgconfig']

[built-in options]
c_args = ['--sysroot=$root']
c_link_args = ['--sysroot=$root', '-Wl,-rpath-link=$libraries:$root/lib/aarch64-linux-gnu']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
