# shellcheck shell=bash disable=SC2154,SC2034 # build-libraries and toolchain.sh share its variables
# How each library is built. build_NAME runs in an unpacked copy of Debian's source package NAME,
# and installs a static library into $prefix.

# The two lists are built side by side, each in its order. `binary_packages` hold headers, or a
# static library for this target, and are copied as Debian built them.
if [[ $target == windows ]]; then
    binary_packages=(libcglm-dev libffmpeg-nvenc-dev libz-mingw-w64-dev)
    codecs=(x265 x264 libvpx opus svt-av1 ffmpeg)
    others=(libzstd libpng1.6 libjpeg-turbo expat pcre2 libffi pixman cmocka draco)
else
    binary_packages=(libcglm-dev libffmpeg-nvenc-dev zlib1g-dev libx264-dev libx265-dev libnuma-dev
        libvpx-dev libopus-dev libva-dev libzstd-dev libpng-dev libturbojpeg0-dev libexpat1-dev
        libpcre2-dev libffi-dev libpixman-1-dev libegl-dev libdraco-dev)
    codecs=(svt-av1 ffmpeg)
    others=()
fi
others+=(glib2.0 freetype fontconfig cairo harfbuzz fribidi pango1.0 jansson libzip meshoptimizer
    popt libcsv imgui libsdl2)

# ---- Build systems

meson_install() {
    meson setup .build "${meson_options[@]}" --prefix "$prefix" --buildtype release \
        -Doptimization=2 -Ddefault_library=static -Dauto_features=disabled "$@"
    meson install -C .build
}

# Usage: cmake_configure SOURCE_FOLDER BUILD_FOLDER OPTION...
cmake_configure() {
    CFLAGS=${compile_flags[*]} CXXFLAGS=${compile_flags[*]} cmake -S "$1" -B "$2" -G Ninja \
        --toolchain "$cmake_toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF "${@:3}"
}

# Usage: cmake_build SOURCE_FOLDER BUILD_FOLDER OPTION...
cmake_build() {
    cmake_configure "$@"
    ninja -C "$2" -j "$(nproc)"
}

# Usage: cmake_install SOURCE_FOLDER OPTION...
cmake_install() {
    cmake_build "$1" .build "${@:2}"
    ninja -C .build install
}

# Debian's patches make the generated files look out of date, and they are not.
make_install() {
    make -j "$(nproc)" ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: MAKEINFO=: "$@" install
}

autotools_configure() {
    ./configure --host="$host" --prefix="$prefix" --disable-shared --enable-static \
        CFLAGS="-O2 ${compile_flags[*]}" LDFLAGS="-L$prefix/lib" "$@"
}

# Usage: compile_library NAME VERSION SOURCE_OR_FLAG..., for a library of a few plain files.
compile_library() {
    mkdir .build
    (cd .build && $CC -O2 "${compile_flags[@]}" -c "${@:3}" && $AR rcs "$prefix/lib/lib$1.a" ./*.o)
    write_pkg_config "$1" "$2"
}

# Usage: write_pkg_config NAME VERSION
write_pkg_config() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s\nLibs: -L%s -l%s\n' \
        "$1" "$1" "$2" "$prefix/include" "$prefix/lib" "$1" >"$prefix/lib/pkgconfig/$1.pc"
}

# Usage: add_to_pkg_config NAME FIELD TEXT
add_to_pkg_config() {
    sed -i "s|^$2:.*|& $3|" "$prefix/lib/pkgconfig/$1.pc"
}

# ---- Video and sound

build_x264() {
    ./configure --host="$host" --cross-prefix="$host-" --prefix="$prefix" --enable-static \
        --disable-cli --disable-opencl --disable-bashcompletion --bit-depth=all
    make -j "$(nproc)" install-lib-static
}

# Each bit depth is a build of its own, and the 8-bit one calls the other.
build_x265() {
    local common=(-DENABLE_SHARED=OFF -DENABLE_CLI=OFF -DENABLE_ASSEMBLY=ON)
    cmake_build source .build10 "${common[@]}" -DHIGH_BIT_DEPTH=ON -DEXPORT_C_API=OFF
    cp .build10/libx265.a "$prefix/lib/libx265_main10.a"
    cmake_install source "${common[@]}" -DEXTRA_LIB=x265_main10 -DLINKED_10BIT=ON
    write_pkg_config x265 "$version"
    add_to_pkg_config x265 Libs '-lx265_main10 -lstdc++'
}

build_libvpx() {
    CROSS=$host- LD=$CC ./configure --target=x86_64-win64-gcc --prefix="$prefix" --disable-vp8 \
        --disable-vp9-decoder --enable-vp9-highbitdepth --disable-{examples,tools,docs,unit-tests} \
        --disable-{webm-io,libyuv}
    make -j "$(nproc)" install
}

build_opus() {
    # MinGW keeps the stack protector and the fortified functions in a library of their own.
    autotools_configure --disable-doc --disable-extra-programs --disable-stack-protector \
        CPPFLAGS=-D_FORTIFY_SOURCE=0
    make_install
}

build_svt-av1() {
    cmake_install . -DBUILD_APPS=OFF -DBUILD_DEC=OFF -DENABLE_NASM=ON
    [[ $target == linux ]] || add_to_pkg_config SvtAv1Enc Libs -lssp # for its stack protector
}

# Only what Retake uses. `sound_decoders` are for the files that docs/output.md lists, and joining
# parts needs the video decoders, to read the order of their frames. Textures may be WebP or TGA.
build_ffmpeg() {
    local video_encoders=libx264,libx264rgb,libx265,libvpx_vp9,libsvtav1,prores_ks,dnxhd,ffv1,gif,png,exr,mjpeg,mpeg4
    local sound_decoders='pcm_*,adpcm_ms,adpcm_ima_wav,flac,alac,vorbis,opus,mp3float,aac,wavpack'
    local system=()
    if [[ $target == windows ]]; then
        system=(--target-os=mingw32 --arch=x86_64 --cross-prefix="$host-" --enable-w32threads
            --disable-pthreads --enable-mediafoundation '--enable-encoder=h264_mf,hevc_mf')
    else
        build_libva_loader
        system=(--enable-pic --enable-pthreads --enable-vaapi
            '--enable-encoder=h264_vaapi,hevc_vaapi,vp9_vaapi')
    fi
    ./configure --prefix="$prefix" --cc="$CC" --cxx="$CXX" --pkg-config="$PKG_CONFIG" \
        --extra-cflags="${compile_flags[*]}" --extra-ldflags="-L$prefix/lib" \
        --disable-{everything,autodetect,programs,doc,debug,avdevice,postproc,network} \
        --enable-{gpl,zlib,libx264,libx265,libvpx,libopus,libsvtav1,ffnvcodec,nvenc} "${system[@]}" \
        --enable-encoder="$video_encoders,h264_nvenc,hevc_nvenc,aac,alac,flac,libopus,pcm_s16le" \
        --enable-decoder="$sound_decoders,h264,hevc,vp9,prores,dnxhd,ffv1,png,targa,webp" \
        --enable-parser=aac,flac,mpegaudio,opus,vorbis,h264,hevc,vp9,av1,dnxhd,png \
        --enable-bsf=aac_adtstoasc,extract_extradata,vp9_superframe \
        --enable-demuxer=wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,wv \
        --enable-muxer=mp4,mov,matroska,webm,mxf,gif --enable-protocol=file \
        --enable-filter=split,palettegen,paletteuse,scale,format
    make -j "$(nproc)" install
}

# A VA-API driver loads only into a libva that is as new as itself, so that must be the system's.
build_libva_loader() {
    mkdir .libva
    nm -D --defined-only --without-symbol-versions /usr/lib/"$host"/libva{,-drm}.so |
        awk '$2 == "T" && $3 ~ /^va[A-Z]/ { print "LIBVA_FUNCTION(" $3 ")" }' | sort -u >.libva/libva_functions.h
    $CC -O2 "${compile_flags[@]}" -I.libva -c "$here/libva_loader.c" -o .libva/loader.o
    $AR rcs "$prefix/lib/libva.a" .libva/loader.o
    sed -i 's/-lva-[^ ]*/-lva/' "$prefix/lib/pkgconfig/libva-drm.pc"
}

# ---- Files

build_libzstd() {
    cmake_install build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

build_libpng1.6() {
    cmake_install . -DPNG_{SHARED,EXECUTABLES,TESTS}=OFF
    write_pkg_config png16 "$version"
    add_to_pkg_config png16 Libs -lz
    mv "$prefix/lib/pkgconfig/"{png16,libpng}.pc
}

build_libjpeg-turbo() {
    cmake_install . -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON
}

build_expat() {
    sed -i "s/^#cmakedefine XML_DTD$/& 1/" expat/expat_config.h.cmake # as Debian's patches expect
    cmake_install expat -DEXPAT_SHARED_LIBS=OFF -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
}

build_jansson() {
    cmake_install . -DJANSSON_{BUILD_DOCS,EXAMPLES}=OFF -DJANSSON_WITHOUT_TESTS=ON
}

build_libzip() {
    cmake_install . -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,OPENSSL,MBEDTLS,COMMONCRYPTO,WINDOWS_CRYPTO}=OFF
    write_pkg_config zip "$version"
    add_to_pkg_config zip Libs -lz
    mv "$prefix/lib/pkgconfig/"{zip,libzip}.pc
}

build_libcsv() {
    compile_library csv "$version" ../libcsv.c
    cp csv.h "$prefix/include"
}

# Only what glTF files use, and none of its programs.
build_draco() {
    cmake_configure . .build -DDRACO_GLTF_BITSTREAM=ON -DDRACO_JS_GLUE=OFF -DCMAKE_CXX_FLAGS_RELEASE='-O1 -DNDEBUG'
    ninja -C .build -j "$(nproc)" draco_static
    cp .build/libdraco.a "$prefix/lib"
    (cd src && find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +)
    cp .build/draco/draco_features.h "$prefix/include/draco"
    write_pkg_config draco "$version"
}

build_meshoptimizer() {
    compile_library meshoptimizer "$version" -DNDEBUG "$PWD"/src/*.cpp
    cp src/meshoptimizer.h "$prefix/include"
}

# ---- Text

build_pcre2() {
    cmake_install . -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
    add_to_pkg_config libpcre2-8 Cflags -DPCRE2_STATIC
}

build_libffi() {
    autotools_configure --disable-docs --disable-multi-os-directory
    make_install
}

build_glib2.0() {
    if [[ $target == windows ]]; then # GLib needs gettext's functions, and Retake has no translations
        $CC -O2 -c "$here/no_translations/libintl.c"
        $AR rcs "$prefix/lib/libintl.a" libintl.o
        cp "$here/no_translations/libintl.h" "$prefix/include"
    fi
    meson_install -Dtests=false -Dxattr=false -Dglib_debug=disabled
}

build_freetype() {
    meson_install -Dzlib=system -Dpng=enabled -Dmmap=enabled
}

build_fontconfig() {
    meson_install
}

build_pixman() {
    meson_install -D{mmx,sse2,ssse3,gnu-inline-asm}=enabled
}

build_cairo() {
    autotools_configure --enable-{ft,fc} --disable-{xlib,xcb,win32,win32-font,quartz,png,svg,ps,pdf} \
        --disable-{script,interpreter,trace,gobject,valgrind} \
        CPPFLAGS='-DCAIRO_WIN32_STATIC_BUILD -DCAIRO_HAS_UTF8_TO_UTF16=1'
    make_install -C src
    add_to_pkg_config cairo Cflags -DCAIRO_WIN32_STATIC_BUILD
}

# One translation unit builds in a third of the time that the many files take.
build_harfbuzz() {
    compile_library harfbuzz "$version" ../src/harfbuzz.cc -fno-exceptions -fno-rtti \
        -fno-threadsafe-statics -DHAVE_FREETYPE -DHAVE_ATEXIT "-I$prefix/include/freetype2"
    cp src/hb*.h "$prefix/include"
    echo 'Requires: freetype2' >>"$prefix/lib/pkgconfig/harfbuzz.pc"
}

build_fribidi() {
    sed -i -E "/^subdir\('(bin|test)'\)/d" meson.build
    meson_install -Ddocs=false
}

# Text goes through FreeType on both systems, so that a film's titles are the same on each.
build_pango1.0() {
    sed -i -E "/^subdir\('(utils|examples|tests|tools)'\)/d" meson.build
    meson_install -D{fontconfig,freetype,cairo}=enabled
}

# ---- The command line, the window and the tests

build_popt() {
    # These two are for a terminal's width and for running other programs, and Windows has neither.
    [[ $target == linux ]] || sed -i '/^#define[[:space:]]*POPT_USE_TIOCGWINSZ/d' src/popthelp.c
    sed -i 's/if (getuid() != geteuid() || getgid() != getegid())/if (1)/' src/popt.c
    local features=(-DHAVE_STRERROR -DHAVE_STDALIGN_H)
    [[ $target == windows ]] || features+=(-DHAVE_STPCPY)
    compile_library popt "$version" ../src/popt{,config,help,int,parse}.c "${features[@]}" \
        '-DPACKAGE="popt"' '-DPOPT_SYSCONFDIR="/etc"'
    cp src/popt.h "$prefix/include"
}

build_imgui() {
    compile_library imgui "$version" -I.. ../imgui{,_draw,_tables,_widgets}.cpp \
        ../backends/imgui_impl_opengl3.cpp
    mkdir -p "$prefix/include/backends"
    cp ./*.h "$prefix/include"
    cp backends/imgui_impl_opengl3.h "$prefix/include/backends"
}

# On Linux, SDL finds the headers of X11, Wayland and the sound servers on this machine, and loads
# the user's own libraries when it runs.
build_libsdl2() {
    [[ $target == windows ]] || unset PKG_CONFIG
    cmake_install . -DSDL_{SHARED,TEST,RENDER,VULKAN,KMSDRM}=OFF -DSDL2_DISABLE_SDL2MAIN=ON
    sed -i 's/-mwindows//g; s/-lSDL2main//; s/-Dmain=SDL_main//' "$prefix/lib/pkgconfig/sdl2.pc"
    add_to_pkg_config sdl2 Cflags -DSDL_MAIN_HANDLED
}

build_cmocka() {
    cmake_build . .build -DWITH_EXAMPLES=OFF -DWITH_STATIC_LIB=ON
    cp .build/src/libcmocka-static.a "$prefix/lib/libcmocka.a"
    cp include/cmocka.h "$prefix/include"
    write_pkg_config cmocka "$version"
}
