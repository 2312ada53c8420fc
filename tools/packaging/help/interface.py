"""The program's commands, options, presets and settings, read from what it prints."""
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# The lines that replace each @NAME@ of a template.
Fields = dict[str, Iterable[str]]

# As popt lays it out: "  -o, --output=FILE   where to write", with the help wrapped below.
OPTION = re.compile(r'^  (?:-(\w), | {4})--([\w-]+)(?:=(\S+))? +(.*(?:\n {8,}\S.*)*)', re.M)
# Help that is nothing but a list, after any colon: "box, triangle or gaussian".
LIST = re.compile(r'(?:.*: )?([\w-]+(?:, [\w-]+)*(?: or [\w-]+|(?=\.\.\.)))(?:\.\.\.)?')
# A row of the table of settings. The keys of a list's items, which hold [], are left out.
SETTING = re.compile(r'^\| `([\w.]+)` \| (.*?) \|', re.M)


@dataclass(frozen=True)
class Option:
    letter: str
    name: str
    value: str  # what the help calls it; empty if it takes none
    help: str

    def flags(self) -> list[str]:
        return ([f'-{self.letter}'] if self.letter else []) + [f'--{self.name}']

    def words(self, presets: Iterable[str]) -> list[str]:
        """The values that can be listed."""
        if 'PRESET' in self.value or '`retake presets`' in self.help:
            return list(presets)
        listed = LIST.fullmatch(self.help)
        if listed:
            return re.split(', | or ', listed[1])
        return [word for word in self.value.split('|') if re.fullmatch('[a-z]+', word)]

    def kinds(self) -> list[str]:
        """Which of files, folders and settings may be its value."""
        tests = {'files': re.search('FILE|MODEL|PICTURES', self.value),
                 'folders': 'FOLDER' in self.value,
                 'settings': 'KEY=VALUE' in self.value and 'setting' in self.help}
        return [kind for kind, holds in tests.items() if holds]


@dataclass
class Command:
    name: str
    usage: str  # empty if it takes no files
    summary: str
    options: list[Option]


class Interface:
    def __init__(self, program: Path) -> None:
        self.program = program
        self.version = self.ask('--version').split()[-1]
        overview = self.ask('--help')
        self.notes = overview.split('\n\n')[-1].strip()
        # A long name runs into its usage, which is in capitals.
        self.commands = [self.read_command(name)
                         for name in re.findall(r'^  retake ([a-z-]+)', overview, re.M)]
        self.presets: dict[str, str] = dict(
            re.findall(r'^(\S+) +(.*)', self.ask('presets'), re.M))
        self.settings = {key: read_choices(values)
                         for key, values in SETTING.findall(self.ask('settings'))}

    def ask(self, *arguments: str) -> str:
        return subprocess.check_output([self.program, *arguments], encoding='utf-8')

    def read_command(self, name: str) -> Command:
        text = self.ask(name, '--help')
        usage, summary = text.split('\n\n')[:2]
        options = [Option(letter, long_name, value, ' '.join(about.split()))
                   for letter, long_name, value, about in OPTION.findall(text)]
        return Command(name, usage.partition(f'retake {name}')[2].strip(), summary, options)

    def options(self) -> dict[Option, list[str]]:
        """Each option once, with the names of the commands that take it."""
        takers: dict[Option, list[str]] = {}
        for command in self.commands:
            for option in command.options:
                takers.setdefault(option, []).append(command.name)
        return takers


def read_choices(values: str) -> list[str]:
    if values == 'true or false':
        return ['true', 'false']
    return re.findall(r'`([\w-]+)`', values) if values.startswith('`') else []
