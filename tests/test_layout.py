import ast
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_imports_only_point_down_the_layers():
    lint = "import sys, importlinter.cli as c; sys.exit(c.lint_imports(no_cache=True))"
    result = subprocess.run([sys.executable, "-c", lint], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_the_conda_environment_has_the_packages_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    assert set(project["dependencies"]) <= set(re.findall(r"- (\S+)", conda))


def test_no_two_stylesheets_define_the_same_class():
    """Every widget's styles apply to the whole page, so a shared name would restyle another's."""
    homes = defaultdict(set)
    for sheet in (ROOT / "bigfoot").rglob("*.css"):
        if sheet.stem != "paper":  # for pages of its own
            css = sheet.read_text(encoding="utf-8")
            for name in re.findall(r"^(?:\.bf[.bf]* )?\.(bf-[\w-]+) \{", css, re.MULTILINE):
                homes[name].add(sheet)
    assert {name: sheets for name, sheets in homes.items() if len(sheets) > 1} == {}


def test_no_two_screens_begin_a_rule_with_the_same_class():
    """A lesson, the table and a puzzle can share a page. Only display/'s classes are common."""
    homes = defaultdict(set)
    for sheet in (ROOT / "bigfoot").rglob("*.css"):
        folder = sheet.parent.relative_to(ROOT / "bigfoot").as_posix()
        if sheet.stem not in ("paper", "report", "site"):  # for pages of their own
            css = re.sub(r"/\*.*?\*/|\([^()]*\)", "", sheet.read_text("utf-8"), flags=re.DOTALL)
            for name in re.findall(r"(?:^|[{},])\s*(?:\.bf[.bf]* )?\.(bf-[\w-]+)", css):
                homes[name].add("course" if folder.startswith("course") else folder)
    shared = {name: each for name, each in homes.items() if "display/styles" not in each}
    assert homes["bf-place"] == {"table/puzzle"}
    assert {name: folders for name, folders in shared.items() if len(folders) > 1} == {}


def test_no_two_classes_or_types_share_a_name():
    homes = defaultdict(list)
    for path in (ROOT / "bigfoot").rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            named = [node.name] if isinstance(node, ast.ClassDef) else []
            named += [ast.unparse(target) for target in getattr(node, "targets", [])]
            for name in named:
                if re.fullmatch(r"[A-Z][a-z]\w*", name):
                    homes[name].append(path.name)
    assert homes["Belief"] == ["belief.py"] and homes["Hands"] == ["clues.py"]
    assert {name: paths for name, paths in homes.items() if paths[1:]} == {}


def test_modules_are_imported_by_name_only_to_find_lessons_and_to_load_lightly():
    package = ROOT / "bigfoot"
    by_name = [path for path in package.rglob("*.py") if b"import_module(" in path.read_bytes()]
    assert sorted(by_name) == [package / "__init__.py", package / "course/outlines.py"]
