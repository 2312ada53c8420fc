"""Generates the C side of the shaders from their GLSL, so that the two cannot disagree.

A shader is a .vert or .frag file, and may `#include "NAME.glsl"` outside any #ifdef. The header
that is written has:

- for each `layout(std140) uniform BlockName { ... } instance;`, a struct BlockName with the same
  members at the same offsets. In a vertex shader, a member may be an array of vec4;
- for each file with lines like `// Option NAME: meaning.`, a struct with a bool `name` for each.
  Where it is true, the macro NAME is defined in the shader;
- for each shader, such as sky.frag, a function sky_frag() that takes its options, with those of the
  files that it includes, and returns a ShaderVariant (src/render/shader_source.h).

Each fragment shader also gets a second text, in which its uniforms are flat inputs, and a vertex
shader that passes them on. src/render/shader_cache.c says why.
"""

import argparse
import re
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

# For each GLSL type that a block may hold: its C type, and its alignment under std140.
MEMBER_TYPES = {
    "bool": ("uint32_t", 4),
    "int": ("int32_t", 4),
    "uint": ("uint32_t", 4),
    "float": ("float", 4),
    "ivec2": ("Std140IVec2", 8),
    "vec2": ("vec2s", 8),
    "vec3": ("vec3s", 16),
    "vec4": ("vec4s", 16),
    "mat3": ("Std140Mat3", 16),
    "mat4": ("mat4s", 16),
}
SAMPLER_TARGETS = {
    "sampler2D": "GL_TEXTURE_2D",
    "isampler2D": "GL_TEXTURE_2D",
    "usampler2D": "GL_TEXTURE_2D",
    "sampler2DShadow": "GL_TEXTURE_2D",
    "sampler3D": "GL_TEXTURE_3D",
    "samplerCube": "GL_TEXTURE_CUBE_MAP",
}
MAX_OPTIONS = 32  # of one shader: the bits of ShaderVariant.option_bits

INCLUDE = re.compile(r'#include "(.+)"$')
OPTION = re.compile(r"^// Option (\w+):", re.MULTILINE)
CONDITION = re.compile(r"(?:#ifn?def |defined\()(\w+)")
BLOCK = re.compile(r"layout\(std140\) uniform (\w+) \{(.*?)\} (\w+);", re.DOTALL)
LONE_UNIFORM = re.compile(r"\buniform\b([^;]*);")


class ShaderError(Exception):
    pass


@dataclass
class SourceFile:
    """What one file declares, without the files that it includes."""
    path: Path
    lines: list[str]
    options: list[str]
    blocks: dict[str, list[tuple[str, str]]]  # by name: each member's type and name
    samplers: list[tuple[str, str]]  # each one's type and name
    tested_macros: set[str]


def parse_declaration(path: Path, text: str, allowed_types: list[str]) -> tuple[str, str]:
    match = re.fullmatch(r"\s*(\w+) (\w+(\[\d+\])?)\s*", text)
    may_be_array = match and match[1] == "vec4" and path.suffix == ".vert"
    if not match or match[1] not in allowed_types or (match[3] and not may_be_array):
        raise ShaderError(f"{path}: `{text.strip()}` must be one name, whose type is one of "
                          + ", ".join(allowed_types))
    return match[1], match[2]


def parse(path: Path) -> SourceFile:
    text = path.read_text(encoding="utf-8")
    code = re.sub("//.*", "", text)
    blocks = {name: [parse_declaration(path, member, list(MEMBER_TYPES))
                     for member in body.split(";")[:-1]]
              for name, body, _ in BLOCK.findall(code)}
    samplers = [parse_declaration(path, declaration, list(SAMPLER_TARGETS))
                for declaration in LONE_UNIFORM.findall(BLOCK.sub("", code))]
    return SourceFile(path, text.splitlines(), OPTION.findall(text), blocks, samplers,
                      set(CONDITION.findall(code)))


def expand(file: SourceFile, seen: list[Path], finished: list[SourceFile]) -> list[str]:
    """The file's lines, with each include replaced by its text the first time that it appears.

    A compiler's message gives a file's index in `seen`, and a line in that file."""
    index = len(seen)
    seen.append(file.path)
    lines = [f"#line 1 {index}"]
    for number, line in enumerate(file.lines, start=1):
        match = INCLUDE.match(line)
        if not match:
            lines.append(line)
            continue
        included = file.path.parent / match[1]
        if included not in seen:
            lines += expand(parse(included), seen, finished)
        lines.append(f"#line {number + 1} {index}")
    finished.append(file)
    return lines


class Shader:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.files: list[SourceFile] = []  # each after the files that it includes
        self.text = "\n".join(expand(parse(path), [], self.files)) + "\n"
        self.options = [option for file in self.files for option in file.options]
        if len(set(self.options)) != len(self.options) or len(self.options) > MAX_OPTIONS:
            raise ShaderError(f"{path}: its options must differ, and be {MAX_OPTIONS} at most")
        for file in self.files:
            for macro in file.tested_macros - set(self.options):
                raise ShaderError(f"{file.path}: {macro} is not an option of {self.name}")


def forward_uniforms(shader: Shader) -> tuple[str, str]:
    """The fragment shader with flat inputs for its uniforms, and a main() that sets those."""
    fragment = re.sub("//.*", "", shader.text)
    members = {name: block for file in shader.files for name, block in file.blocks.items()}
    declarations, assignments = "", ""
    for block in BLOCK.finditer(fragment):
        instance, inputs = block[3], ""
        declarations += block[0] + "\n"
        for glsl_type, member in members[block[1]]:
            varying = f"forwarded_{instance}_{member}"
            varying_type = "int" if glsl_type == "bool" else glsl_type  # no varying is a bool
            inputs += f"flat in {varying_type} {varying};"
            declarations += f"flat out {varying_type} {varying};\n"
            assignments += f"    {varying} = {varying_type}({instance}.{member});\n"
            fragment = re.sub(rf"\b{instance}\.{member}\b", f"{glsl_type}({varying})", fragment)
        fragment = fragment.replace(block[0], inputs + "\n" * block[0].count("\n"))
    main = f"void vertex_main();\nvoid main() {{\n    vertex_main();\n{assignments}}}\n"
    return fragment, declarations + main


def function_name(path: Path) -> str:
    return path.name.replace(".", "_")


def options_type(path: Path) -> str:
    name = path.stem if path.suffix == ".glsl" else function_name(path)
    return name.title().replace("_", "") + "Options"


def block_id(block: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", block).upper()


def struct(name: str, members: list[str]) -> str:
    body = "".join(f"    {member};\n" for member in members)
    return f"typedef struct {{\n{body}}} {name};\n"


def block_struct(name: str, members: list[tuple[str, str]]) -> str:
    declarations = []
    for index, (glsl_type, member) in enumerate(members):
        c_type, alignment = MEMBER_TYPES[glsl_type]
        # Aligning the first member rounds the struct's size up to 16 bytes, as std140 does.
        declarations.append(f"_Alignas({alignment if index else 16}) {c_type} {member}")
    return struct(name, declarations)


def option_members(file: SourceFile) -> list[str]:
    return [f"bool {option.lower()}" for option in file.options]


def variant_function(shader: Shader) -> str:
    *included, own = shader.files
    included = [file for file in included if file.options]
    name = function_name(own.path)
    fields = [f"{file.path.stem}.{option.lower()}" for file in included for option in file.options]
    fields += [option.lower() for option in own.options]
    bits = " | ".join(f"(uint32_t)options.{field} << {bit}" for bit, field in enumerate(fields))
    text = f"extern const ShaderSource {name}_source;\n"
    parameter = "void"
    if fields:
        members = [f"{options_type(file.path)} {file.path.stem}" for file in included]
        text += struct(options_type(own.path), members + option_members(own))
        parameter = f"{options_type(own.path)} options"
    return (text + f"static inline ShaderVariant {name}({parameter}) {{\n"
            f"    return (ShaderVariant){{&{name}_source, {bits or 0}}};\n}}\n")


def header(shaders: list[Shader], includes: list[SourceFile],
           blocks: dict[str, list[tuple[str, str]]]) -> str:
    ids = "".join(f"    {block_id(name)},\n" for name in blocks)
    by_type = ", \\\n".join(f"    {qualifier}{name} *: {block_id(name)}"
                            for name in blocks for qualifier in ("", "const "))
    return "\n".join([
        "// Generated from shaders/ by tools/shader_bindings.py.\n#pragma once\n",
        '#include "render/shader_source.h"\n',
        *(block_struct(name, members) for name, members in blocks.items()),
        f"typedef enum {{\n{ids}    UNIFORM_BLOCK_COUNT\n}} UniformBlockId;\n",
        f"#define UNIFORM_BLOCK_ID(pointer) _Generic((pointer), \\\n{by_type})\n",
        "extern const UniformBlockLayout uniform_block_layouts[UNIFORM_BLOCK_COUNT];\n",
        *(struct(options_type(file.path), option_members(file)) for file in includes
          if file.options),
        *map(variant_function, shaders),
    ])


def c_list(c_type: str, items: list[str]) -> str:
    """Two initialisers: a pointer to the items, and their count."""
    if not items:
        return "NULL, 0"
    return f"(const {c_type}[]){{{', '.join(items)}}}, {len(items)}"


def c_string(text: str) -> str:
    """An array and not a literal, since compilers limit the length of a literal."""
    numbers = ", ".join(map(str, text.encode() + b"\0"))
    return f"(const char *)(const unsigned char[]){{\n{textwrap.fill(numbers, width=100)}}}"


def source(shaders: list[Shader], blocks: dict[str, list[tuple[str, str]]]) -> str:
    text = '#include "render/shader_bindings.h"\n\n'
    text += "const UniformBlockLayout uniform_block_layouts[UNIFORM_BLOCK_COUNT] = {\n"
    for name, members in blocks.items():
        names = [member.partition("[")[0] for _, member in members]
        offsets = [f'{{"{name}.{member}", offsetof({name}, {member})}}' for member in names]
        text += f'    {{"{name}", sizeof({name}), {c_list("UniformMember", offsets)}}},\n'
    text += "};\n"
    for shader in shaders:
        options = [f'"{option}"' for option in shader.options]
        samplers = [f'{{"{name}", {SAMPLER_TARGETS[glsl_type]}}}'
                    for file in shader.files for glsl_type, name in file.samplers]
        texts = [shader.text, *(forward_uniforms(shader) if shader.name.endswith(".frag") else ())]
        text += (f"\nconst ShaderSource {function_name(Path(shader.name))}_source = {{\n"
                 f'"{shader.name}",\n{c_list("char *const", options)},\n'
                 f'{c_list("ShaderSampler", samplers)},\n{", ".join(map(c_string, texts))}}};\n')
    return text


def generate(header_path: Path, source_path: Path, paths: list[Path]) -> None:
    files = [parse(path) for path in paths]
    blocks: dict[str, list[tuple[str, str]]] = {}
    for file in files:
        for name in file.blocks.keys() & blocks.keys():
            raise ShaderError(f"{file.path}: another file has a block named {name}")
        blocks |= file.blocks
    shaders = [Shader(path) for path in paths if path.suffix != ".glsl"]
    for shader in shaders:
        for path in {file.path for file in shader.files} - set(paths):
            raise ShaderError(f"{path} is missing from shaders/meson.build")
    includes = [file for file in files if file.path.suffix == ".glsl"]
    header_path.write_text(header(shaders, includes, blocks), encoding="utf-8")
    source_path.write_text(source(shaders, blocks), encoding="utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", type=Path, nargs=2, metavar=("HEADER", "SOURCE"),
                        help="without this, the first shader is printed with its includes expanded")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    try:
        if arguments.output:
            generate(arguments.output[0], arguments.output[1], arguments.files)
        else:
            print(Shader(arguments.files[0]).text, end="")
    except ShaderError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
