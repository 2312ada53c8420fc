# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables
# The compilers and folders for a standalone build. $target is "windows" or "linux".
: "${target:?}"
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=${here%/tools/*}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/retake-build/$target
prefix=$cache/prefix
meson_machine=$cache/machine.ini
cmake_toolchain=$cache/toolchain.cmake

if [[ $target == windows ]]; then
    host=x86_64-w64-mingw32
    export CC=$host-gcc-posix CXX=$host-g++-posix
    meson_options=(--cross-file "$meson_machine")
    # MinGW's own printf and strtod follow C99, and Microsoft's old ones do not.
    compile_flags=("-I$prefix/include" -D__USE_MINGW_ANSI_STDIO=1)
else
    host=x86_64-linux-gnu
    export CC=$host-gcc CXX=$host-g++
    meson_options=(--native-file "$meson_machine")
    compile_flags=("-I$prefix/include" -fPIC)
fi
compile_flags+=(-ffunction-sections -fdata-sections)
meson_options+=(--libdir lib --wrap-mode nodownload)
export AR=$host-ar RANLIB=$host-ranlib PKG_CONFIG=$cache/pkg-config

# Prints its arguments as a list for a Meson machine file.
meson_list() {
    printf "[%s]" "$(printf "'%s', " "$@" | sed 's/, $//')"
}

write_meson_machine() {
    cat <<END
[binaries]
c = '$CC'
cpp = '$CXX'
ar = '$AR'
strip = '$host-strip'
windres = '$host-windres'
pkgconfig = '$PKG_CONFIG'
glib-mkenums = '$prefix/bin/glib-mkenums'
[built-in options]
c_args = $(meson_list "${compile_flags[@]}")
cpp_args = $(meson_list "${compile_flags[@]}")
c_link_args = ['-L$prefix/lib']
cpp_link_args = ['-L$prefix/lib']
END
    [[ $target == windows ]] || return 0
    cat <<END
[properties]
needs_exe_wrapper = true
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
}

write_cmake_toolchain() {
    echo "set(CMAKE_C_COMPILER $CC)"
    echo "set(CMAKE_CXX_COMPILER $CXX)"
    echo "set(CMAKE_PREFIX_PATH \"$prefix\")"
    [[ $target == windows ]] || return 0
    echo "set(CMAKE_SYSTEM_NAME Windows)"
    echo "set(CMAKE_SYSTEM_PROCESSOR x86_64)"
    echo "set(CMAKE_RC_COMPILER $host-windres)"
    echo "set(CMAKE_FIND_ROOT_PATH \"$prefix\" /usr/$host)"
    printf 'set(CMAKE_FIND_ROOT_PATH_MODE_%s ONLY)\n' LIBRARY INCLUDE PACKAGE
}

# Usage: write_if_changed PATH <TEXT. Build systems configure again when these files are touched.
write_if_changed() {
    local text
    text=$(cat)
    [[ -f $1 && $(<"$1") == "$text" ]] || echo "$text" >"$1"
}

mkdir -p "$prefix/include" "$prefix/lib/pkgconfig"
write_meson_machine | write_if_changed "$meson_machine"
write_cmake_toolchain | write_if_changed "$cmake_toolchain"
# It finds nothing outside the prefix, where every library is static.
write_if_changed "$PKG_CONFIG" <<END
#!/bin/sh
PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR='$prefix/lib/pkgconfig' exec pkg-config --static "\$@"
END
chmod +x "$PKG_CONFIG"
