"""The imports of the package's two halves."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("files", "imported"),
    [("native/*.rs", r"\bcrate::(\w+)"), ("penult/*.py", r"\bfrom \.(\w+) import")],
)
def test_no_imports_form_a_circle(files, imported):
    imports = {
        path.stem: re.findall(imported, path.read_text(encoding="utf-8"))
        for path in Path(__file__).parents[1].glob(files)
    }
    assert any(imports.values())
    TopologicalSorter(imports).prepare()
