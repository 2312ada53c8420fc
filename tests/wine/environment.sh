# shellcheck shell=bash
# Lets the calling script run Windows programs with "$wine", in a new Wine prefix and on a display
# of its own. All of that ends with the script. $wine_scratch is a folder for its files.
wine=/usr/lib/wine/wine64
wine_scratch=$(mktemp -d)
export WINEPREFIX=$wine_scratch/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=;winedbg.exe='

stop_wine() {
    /usr/lib/wine/wineserver64 --kill || true
    kill "$display_process" || true
    wait "$display_process" || true
    rm -rf "$wine_scratch"
}

Xvfb -displayfd 3 -screen 0 1600x900x24 3>"$wine_scratch/display" 2>/dev/null &
display_process=$!
trap stop_wine EXIT
until [[ -s $wine_scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$wine_scratch/display")
export DISPLAY
unset WAYLAND_DISPLAY
mkdir "$WINEPREFIX"
/usr/lib/wine/wineserver64 --persistent >/dev/null 2>&1
"$wine" wineboot --init >/dev/null 2>&1
