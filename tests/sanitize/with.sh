#!/usr/bin/env bash
# Runs a command with the settings that every sanitized program needs, as in
#   tests/sanitize/with.sh meson test -C build-asan window
# Options that are already in the environment override these.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

# The usual status is 1, which tests of the CLI would take for a refusal of bad input.
fatal=halt_on_error=1:exitcode=66
# g_try_malloc() must be able to fail, as it does in an ordinary build.
fallible=allocator_may_return_null=1

export ASAN_OPTIONS=$fatal:$fallible:detect_leaks=1:${ASAN_OPTIONS:-}
export LSAN_OPTIONS="suppressions='$here/leaks.supp':print_suppressions=0:${LSAN_OPTIONS:-}"
export UBSAN_OPTIONS=$fatal:print_stacktrace=1:${UBSAN_OPTIONS:-}
# GLib's locks are futexes that ThreadSanitizer cannot see, so what GLib does itself is left out.
export TSAN_OPTIONS=$fatal:$fallible:ignore_noninstrumented_modules=1:${TSAN_OPTIONS:-}
# GLib's own pools, and stale pointers in its arrays, would hide leaks and uses after free.
export G_SLICE=always-malloc G_DEBUG=gc-friendly${G_DEBUG:+,$G_DEBUG}
# GTK probes OpenGL even when it draws with cairo. Mesa's driver leaks and is then unloaded, which
# leaves no name to suppress.
export GDK_DEBUG=gl-disable${GDK_DEBUG:+,$GDK_DEBUG}

# gcc 12's sanitizers crash at start-up where vm.mmap_rnd_bits is above 28. Some containers forbid
# turning randomisation off, and most of those do not need it.
if setarch --addr-no-randomize true; then
  exec setarch --addr-no-randomize "$@"
fi
echo "If a sanitizer crashes at start-up, run on the host: sysctl vm.mmap_rnd_bits=28" >&2
exec "$@"
