#!/usr/bin/env bash
# Usage: try-programs.sh BIN-FOLDER
# Checks that the installed programs draw bundled data: to a file, on X11 and on Wayland.
# It writes into the working folder, which should be a new home.
set -euo pipefail
export PATH=$1:$PATH XDG_RUNTIME_DIR=$PWD
# There is no session here to offer these services.
export GTK_A11Y=none GSETTINGS_BACKEND=memory DBUS_SESSION_BUS_ADDRESS=disabled:
export ADW_DISABLE_PORTAL=1
trap 'jobs -p | xargs --no-run-if-empty kill 2>/dev/null || true; wait' EXIT

fail() {
  echo "$1" >&2
  tail --verbose ./*.log >&2
  exit 1
}

# wait_until COMMAND...
wait_until() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "Gave up waiting for: $*"
    sleep 0.5
  done
}

# The desktop and the controls are grey and blue, so warm pixels belong to the classes' marks. The
# legend has a few hundred of them.
shows_points() {
  (($(convert "$1" -channel RB -separate +channel -compose MinusSrc -composite -threshold 30% \
    -precision 9 -format '%[fx:round(mean*w*h)]' info:) > 2000))
}

photograph_x11() {
  import -window root x11.png
}

photograph_wayland() {
  weston-screenshooter && mv wayland-screenshot*.png wayland.png
}

# window_shows_points BACK-END PROCESS
window_shows_points() {
  kill -0 "$2" 2>/dev/null || fail "The window quit on $1."
  "photograph_$1" && shows_points "$1.png"
}

# try_window BACK-END
try_window() {
  GDK_BACKEND=$1 G_DEBUG=fatal-warnings kernelscope digits --method pca >"$1.log" 2>&1 &
  local window=$!
  wait_until window_shows_points "$1" "$window"
  kill "$window" || fail "The window quit on $1."
  wait "$window" || true
}

kernelscope-cli embed iris --method pca --output iris.csv 2>cli.log || fail "embed failed."
(($(wc --lines <iris.csv) == 151)) || fail "The embedding lacks some of the 150 irises."
kernelscope-cli compare digits --method pca --figure digits.png &>cli.log || fail "compare failed."
shows_points digits.png || fail "The figure has no points."

Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24 >display 2>xvfb.log &
wait_until test -s display
DISPLAY=:$(<display) try_window x11

# --debug allows screenshots.
weston --backend headless-backend.so --use-pixman --debug --no-config --idle-time 0 \
  --width 1400 --height 900 --socket wayland &>weston.log &
wait_until test -S wayland
WAYLAND_DISPLAY=wayland try_window wayland
