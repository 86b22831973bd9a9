#!/usr/bin/env bash
# Installs the last commit from a clone, and from a .deb that is built from a release archive, each
# into a temporary folder. Then deletes the sources and tries each as an ordinary user.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
umask 022
scratch=$(mktemp --directory -t kernelscope-install-XXXXXX)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
sources=$scratch/sources

die() {
  echo "$1" >&2
  exit 1
}

# Shows a command's output only if it fails.
quietly() {
  "$@" &>"$scratch/log" || die "$(tail -n 40 "$scratch/log")"$'\n'"Failed: $*"
}

# try_install NAME
try_install() {
  local prefix=$scratch/$1/usr home=$scratch/$1/home as_user=()
  echo "Trying the programs from the $1"
  ! grep --recursive --files-with-matches --fixed-strings "$sources" "$prefix" ||
    die "Those files hold a path into the sources."
  mkdir --mode 700 "$home"
  if ((EUID == 0)); then
    chown nobody "$home"
    as_user=(setpriv --reuid nobody --regid nogroup --clear-groups)
  fi
  "${as_user[@]}" env --ignore-environment --chdir "$home" HOME="$home" PATH=/usr/bin:/bin \
    LANG=C.UTF-8 XDG_DATA_DIRS="$prefix/share:/usr/share" "$scratch/try-programs.sh" "$prefix/bin"
}

git clone --quiet "file://$root" "$sources/clone"
install "$sources/clone/packaging/try-programs.sh" .
echo "Installing from the clone"
# With the options of ./dev lint, so that ccache has the objects already.
quietly meson setup -Dtests=false --werror --prefix "$scratch/clone/usr" "$sources/clone/build" \
  "$sources/clone"
quietly meson install -C "$sources/clone/build"

quietly meson dist -C "$sources/clone/build" --no-tests
mkdir "$sources/archive"
tar --extract --strip-components 1 --directory "$sources/archive" \
  --file "$sources"/clone/build/meson-dist/*.tar.xz

echo "Installing from the package"
quietly "$sources/archive/packaging/build-deb.sh"
mv "$sources"/archive/build-deb/*.deb kernelscope.deb
quietly apt-get install --simulate ./kernelscope.deb
dpkg-deb --extract kernelscope.deb package

rm -rf "$sources"
for name in clone package; do
  try_install "$name"
done
echo "Both installs work."
