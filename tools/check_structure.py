"""Checks what each folder may include and call, and that no two types have one name."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A folder of src/ includes only itself and the folders before it, and only the libraries that it
# lists here, each by the start of its headers' names.
FOLDERS: dict[str, tuple[str, ...]] = {
    "base": (),
    "os": (),
    "io": (),
    "feel": (),
    "take": ("zstd.h",),
    "record": (),
    "av": ("libav", "libsw"),
    "dsp": ("libavutil/tx.h",),
    "model": ("png.h", "turbojpeg.h", "meshoptimizer.h", "draco/", "libav", "libsw"),
    "import": ("expat.h", "csv.h", "zip.h", "zlib.h", "zstd.h"),
    "scene": (),
    "shot": (),
    "camera": (),
    "measure": (),
    "director": (),
    "render": ("glad/",),
    "overlay": ("pango/", "cairo"),
    "film": (),
    "self_test": (),
    "worker": (),
    "media": ("libav", "libsw"),
    "audio": (),
    "export": (),
    "review": (),
    "editor": ("SDL", "imgui", "backends/", "pango/"),
    "cli": ("popt.h",),
}
LIBRARIES_FOR_ALL = ("retake/", "jansson.h", "glib.h", "cglm/")

# ISO C and C++, less <signal.h> and <threads.h>, which are the business of os/.
STANDARD_HEADERS = set("""
    assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h stdalign.h stdarg.h
    stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h
    algorithm cassert cfloat cmath cstdio cstring exception string string_view utility
""".split())

# Only these may include the system's headers: the tool's layer, and libretake's own.
SYSTEM_LAYERS = ("src/os/", "src/record/platform_")

# Of these folders, other folders include only the headers that are listed.
PUBLIC_HEADERS = {
    "camera": {"camera.h", "composition.h", "lens.h", "partition.h", "path_spline.h",
               "prepared_shot.h"},
}

# GLib's calls, types and macros for paths, files, processes and threads, which are for src/os/.
GLIB_SYSTEM_NAME = re.compile(r"""\b(?:
    g_(?:path|filename|file|dir|mapped_file|io|spawn|child_watch|shell|unix|win32|thread|mutex
         |rec_mutex|rw_lock|cond|once|private|async_queue)_\w+
  | g_(?:canonicalize_filename|build_(?:filename|path)\w*|basename|get_\w+_dirs?
         |find_program_in_path|mk(?:dir|stemp|dtemp)\w*|(?:f|fre)?open|creat|close|fsync|l?stat
         |access|chmod|chdir|rename|remove|unlink|rmdir|utime|usleep)
  | G(?:Dir|MappedFile|IOChannel|Pid|Thread|ThreadPool|Mutex|RecMutex|RWLock|Cond|Once|Private
        |AsyncQueue)
  | G_(?:(?:IS_)?DIR_SEPARATOR|SEARCHPATH_SEPARATOR|LOCK|UNLOCK|TRYLOCK)\w*
)\b""", re.VERBOSE)

INCLUDE = re.compile(r'^\s*#\s*include\s*([<"])([^>"]+)')
TYPE_DEFINITION = re.compile(
    r"^(?:\} |typedef (?:enum \{.*\}|ARRAY\(.*\)) )([A-Z]\w*);|^struct ([A-Z]\w*) \{", re.MULTILINE)


def source_files(*folders: str) -> Iterator[Path]:
    """The C and C++ files in those folders, as paths from the root."""
    for folder in folders:
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in (".c", ".h", ".cpp", ".hpp"):
                yield path.relative_to(ROOT)


def outside_header_fault(file: Path, header: str) -> str | None:
    if header in STANDARD_HEADERS or file.as_posix().startswith(SYSTEM_LAYERS):
        return None
    libraries: tuple[str, ...] = ("retake/",)
    if file.parts[0] == "src":
        libraries = LIBRARIES_FOR_ALL + FOLDERS.get(file.parts[1], ())
    if header.startswith(libraries):
        return None
    return "is neither ISO C nor a library of this folder; the system is for src/os/ alone"


def project_header_fault(file: Path, header: str) -> str | None:
    if file.parts[0] != "src":
        return None
    order = list(FOLDERS)
    folder = file.parts[1]
    header_folder, _, name = header.partition("/")
    if folder not in order:
        return f"is in {folder}/, which the list of folders lacks"
    if header_folder not in order[:order.index(folder) + 1]:
        return f"is not in {folder}/ or a folder before it"
    if header_folder != folder and name not in PUBLIC_HEADERS.get(header_folder, {name}):
        return f"is private to {header_folder}/"
    if header_folder == "os" and re.search("posix|windows", name) and folder != "os":
        return "is private to os/"
    return None


def include_faults() -> Iterator[str]:
    for file in source_files("src", "include", "examples"):
        lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
        for number, line in enumerate(lines, start=1):
            if match := INCLUDE.match(line):
                bracket, header = match.groups()
                find_fault = outside_header_fault if bracket == "<" else project_header_fault
                if fault := find_fault(file, header):
                    yield f"{file}:{number}: {header} {fault}"


def glib_faults() -> Iterator[str]:
    for file in source_files("src", "include", "examples"):
        if file.as_posix().startswith("src/os/"):
            continue
        lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
        for number, line in enumerate(lines, start=1):
            for name in GLIB_SYSTEM_NAME.findall(line):
                yield f"{file}:{number}: {name} depends on the system, which is for src/os/ alone"


def type_name_faults() -> Iterator[str]:
    definitions: dict[str, set[str]] = defaultdict(set)
    for file in source_files("src", "include"):
        for match in TYPE_DEFINITION.finditer((ROOT / file).read_text(encoding="utf-8")):
            # A type may be defined once for each system.
            name = re.sub("_(posix|windows|egl|sdl)", "", str(file))
            definitions[match[1] or match[2]].add(name)
    for name, files in sorted(definitions.items()):
        if len(files) > 1:
            yield f"{' and '.join(sorted(files))} each define a type {name}"


def main() -> int:
    faults = [*include_faults(), *glib_faults(), *type_name_faults()]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
