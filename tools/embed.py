"""Writes a C file that holds text files, as a list of EmbeddedFile (src/base/embedded.h)."""

import argparse
from pathlib import Path

BYTES_PER_LINE = 24


def initializer(name: str, content: bytes) -> str:
    """One EmbeddedFile. Its text is an array, since compilers limit the length of a string."""
    terminated = content + b"\0"
    lines = [
        ",".join(map(str, terminated[start:start + BYTES_PER_LINE]))
        for start in range(0, len(terminated), BYTES_PER_LINE)
    ]
    numbers = ",\n".join(lines)
    return f'{{"{name}", (const char *)(const unsigned char[]){{\n{numbers}}}}},\n'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--strip-suffix", action="store_true",
                        help="name each file without its suffix")
    parser.add_argument("output", type=Path, help="the C file; the list is named after it")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    source = f'#include "base/embedded.h"\nconst EmbeddedFile {arguments.output.stem}[] = {{\n'
    for file in arguments.files:
        name = file.stem if arguments.strip_suffix else file.name
        source += initializer(name, file.read_bytes())
    arguments.output.write_text(source + "{0, 0}};\n", encoding="utf-8")


if __name__ == "__main__":
    main()
