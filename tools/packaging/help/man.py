"""The parts of the manual page that come from the program."""
import os
import re
import textwrap
import time
from collections.abc import Iterator

from interface import Fields, Interface, Option


def roff(text: str) -> str:
    text = text.replace('\\', r'\e')
    text = re.sub(r'(?<![\w-])--?[a-z][\w-]*', lambda flag: flag[0].replace('-', r'\-'), text)
    text = re.sub('`(.*?)`', r'\\fB\1\\fR', text)
    text = textwrap.fill(text, 76, break_on_hyphens=False, break_long_words=False)
    return re.sub(r"^(?=[.'])", r'\\&', text, flags=re.M)


def typed(text: str) -> str:
    """What the user types, with its placeholders in italics."""
    return re.sub(r'[A-Z][A-Zx]*', r'\\fI\g<0>\\fR', text.replace('-', r'\-'))


def entry(title: str, about: str) -> str:
    return f'.TP\n{title}\n{roff(about)}'


def option_entry(option: Option) -> str:
    flags = ', '.join(rf'\fB{typed(flag)}\fR' for flag in option.flags())
    return entry(f'{flags} {typed(option.value)}'.strip(), option.help)


def options(interface: Interface) -> Iterator[str]:
    """A subsection for each set of commands, so that no option is described twice."""
    groups: dict[tuple[str, ...], list[Option]] = {}
    for option, takers in interface.options().items():
        groups.setdefault(tuple(takers), []).append(option)
    for names in sorted(groups, key=len, reverse=True):
        everyone = len(names) == len(interface.commands)
        yield '.SS "{}"'.format('Every command' if everyone else ', '.join(names))
        yield from map(option_entry, groups[names])


def fields(interface: Interface) -> Fields:
    built = time.gmtime(int(os.environ.get('SOURCE_DATE_EPOCH', time.time())))
    return {
        'DATE': [time.strftime('%Y-%m-%d', built)],
        'VERSION': [interface.version],
        'NOTES': [roff(interface.notes)],
        'COMMANDS': [entry(rf'\fBretake {command.name}\fR {typed(command.usage)}'.strip(),
                           command.summary) for command in interface.commands],
        'OPTIONS': options(interface),
        'PRESETS': [entry(rf'\fB{typed(name)}\fR', about)
                    for name, about in interface.presets.items()],
    }
