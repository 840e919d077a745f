"""The notebooks that come with the kit, and the copies that students get."""

import json
from pathlib import Path

from bigfoot.locale import language

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
FOLDER = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)


def originals() -> list[Path]:
    """The notebooks in the language now spoken, and in English those that it lacks."""
    twins = {path: FOLDER / language() / path.name for path in sorted(FOLDER.glob("*.ipynb"))}
    return [twin if twin.is_file() else english for english, twin in twins.items()]


def fresh_copy(original: Path) -> str:
    """A notebook with no outputs, which would spoil the predictions."""
    notebook = json.loads(original.read_text(encoding="utf-8"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"
