"""Generates the OpenGL loader, from the specification that glad itself ships."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extensions", required=True, help="their names, joined by commas")
    parser.add_argument("glad", help="the glad program")
    parser.add_argument("header", type=Path)
    parser.add_argument("source", type=Path)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        # Without --reproducible, glad downloads the specification.
        subprocess.run([arguments.glad, "--quiet", "--reproducible", "--api", "gl:core=3.3",
                        "--extensions", arguments.extensions, "--out-path", folder,
                        "c", "--header-only"], check=True)
        shutil.copyfile(Path(folder, "include", "glad", "gl.h"), arguments.header)
    arguments.source.write_text(
        f'#define GLAD_GL_IMPLEMENTATION\n#include "{arguments.header.name}"\n', encoding="utf-8")


if __name__ == "__main__":
    main()
