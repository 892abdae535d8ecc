"""docs/catalogue.md says what the catalogue does."""

import runpy

from checkout import ROOT

DOCS = ROOT / "docs"


def test_the_page_is_current():
    page = runpy.run_path(str(DOCS / "make_catalogue.py"))["page"]()
    assert (DOCS / "catalogue.md").read_text(encoding="utf-8") == page, "run: python docs/make_catalogue.py"
