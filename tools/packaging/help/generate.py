"""Usage: generate.py PROGRAM DATA_FOLDER OUTPUT_FOLDER TEMPLATE...

Fills each template's @FIELDS@ from the program's own help, and writes it without its .in.
"""
import re
import sys
from pathlib import Path

import man
import shells
from interface import Interface

FIELDS = {'retake.1': man.fields, 'retake.bash': shells.bash, '_retake': shells.zsh,
          'retake.fish': shells.fish}


def main(program: str, data_folder: str, output_folder: str, *templates: str) -> None:
    interface = Interface(Path(program).resolve())
    for template in map(Path, templates):
        fields = FIELDS[template.stem](interface)
        fields['DATA'] = [data_folder.replace('-', r'\-')]
        text = re.sub('@([A-Z]+)@', lambda field: '\n'.join(fields[field[1]]),
                      template.read_text('utf-8'))
        Path(output_folder, template.stem).write_text(text, 'utf-8')


if __name__ == '__main__':
    main(*sys.argv[1:])
