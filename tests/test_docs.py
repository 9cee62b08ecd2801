import re
import runpy

import pytest

from course import catalog

ROOT = catalog.SHIPPED


def test_what_the_docs_take_from_the_notebooks_is_current():
    generated = runpy.run_path(str(ROOT / "docs" / "generate.py"))["generated"]()
    stale = [path.name for path, content in generated.items() if path.read_bytes() != content]
    assert not stale, "run python docs/generate.py"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_resolve(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
