"""The parts of each shell's completion that come from the program."""
import re
from collections.abc import Iterable, Iterator
from shlex import quote

from interface import Command, Fields, Interface


def assignments(interface: Interface) -> list[str]:
    """Each KEY=, and each KEY=VALUE that can be listed."""
    return [f'{key}={value}' for key, values in interface.settings.items()
            for value in ['', *values]]


def bash(interface: Interface) -> Fields:
    def table(pairs: Iterable[tuple[str, list[str]]]) -> list[str]:
        return [f'        [{key}]={quote(" ".join(words))}' for key, words in pairs]

    valued = [(flag, option) for option in interface.options() if option.value
              for flag in option.flags()]
    return {
        'OPTIONS': table((command.name, [f'--{option.name}' for option in command.options])
                         for command in interface.commands),
        'OPERANDS': table((command.name, [command.usage]) for command in interface.commands),
        'WORDS': table((flag, option.words(interface.presets)) for flag, option in valued),
        'KINDS': table((flag, option.kinds()) for flag, option in valued),
        'SETTINGS': table(interface.settings.items()),
    }


def zsh(interface: Interface) -> Fields:
    def escape(text: str) -> str:
        return re.sub(r'[][:\\]', r'\\\g<0>', text)

    def specifications(command: Command) -> Iterator[str]:
        for option in command.options:
            words = ' '.join(option.words(interface.presets))
            action = ' '.join([f'_retake_value {quote(words)}', *option.kinds()])
            value = f':{escape(option.value)}: {action}' if option.value else ''
            for flag in option.flags():
                joint = '' if not value else '=' if flag.startswith('--') else '+'
                yield quote(f'*{flag}{joint}[{escape(option.help)}]{value}')
        if command.usage:
            yield quote('*:file:_files')

    return {
        'COMMANDS': [quote(f'{command.name}:{command.summary}') for command in interface.commands],
        'CASES': [f'{command.name}) _arguments -S {" ".join(specifications(command))} ;;'
                  for command in interface.commands],
        'SETTINGS': assignments(interface),
    }


def fish(interface: Interface) -> Fields:
    def rules() -> Iterator[str]:
        for command in interface.commands:
            yield f'-n __fish_use_subcommand -a {command.name} -d {quote(command.summary)}'
            if command.usage:
                yield f"-n '__retake_is {command.name}' -F"
        sources = {'folders': '(__fish_complete_directories)', 'settings': '(__retake_settings)'}
        for option, names in interface.options().items():
            rule = f"-n '__retake_is {' '.join(names)}' -l {option.name} -d {quote(option.help)}"
            if option.letter:
                rule += f' -s {option.letter}'
            if option.value:
                words = option.words(interface.presets)
                words += [sources[kind] for kind in option.kinds() if kind in sources]
                rule += ' -rF' if 'files' in option.kinds() else ' -x'
                rule += f' -a {quote(" ".join(words))}'
            yield rule

    return {'RULES': [f'complete -c retake {rule}' for rule in rules()],
            'SETTINGS': [' '.join(assignments(interface))]}
