#!/usr/bin/env bash
# Usage: try-programs.sh BIN-FOLDER
# Runs the installed manual's ten-minute start on X11, and opens a window on Wayland.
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

# try_window BACK-END ARGUMENT...
try_window() {
  GDK_BACKEND=$1 G_DEBUG=fatal-warnings kernelscope "${@:2}" >"$1.log" 2>&1 &
  local window=$!
  wait_until window_shows_points "$1" "$window"
  kill "$window" || fail "The window quit on $1."
  wait "$window" || true
}

Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1400x900x24 >display 2>xvfb.log &
wait_until test -s display
mapfile -t commands < <(xmllint --html --xpath '//pre/code/text()' 2>/dev/null \
  "$1/../share/kernelscope/manual/start.html" | sed 's/&gt;/>/g; /^$/d')
for command in "${commands[@]}"; do
  if [[ $command == "kernelscope "* ]]; then
    read -ra words <<<"$command"
    DISPLAY=:$(<display) try_window x11 "${words[@]:1}"
  else
    bash -o pipefail -c "$command" &>cli.log || fail "This failed: $command"
  fi
done
(($(wc --lines <digits.csv) == 1798)) || fail "The embedding lacks some of the 1,797 digits."
shows_points digits.png || fail "The figure has no points."

# --debug allows screenshots.
weston --backend headless-backend.so --use-pixman --debug --no-config --idle-time 0 \
  --width 1400 --height 900 --socket wayland &>weston.log &
wait_until test -S wayland
WAYLAND_DISPLAY=wayland try_window wayland digits --method pca
