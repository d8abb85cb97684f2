"""The HTML report, as Chromium shows it."""

import sys

from conftest import ROOT
from selenium.webdriver.common.by import By


def select(root, selector):
    return root.find_elements(By.CSS_SELECTOR, selector)


def test_the_hole_is_drawn_in_red_over_the_lost_change(lsncheck, browse):
    arguments = ["--fault", "store-on-open", "--records", 1, "--report", "page.html"]
    lsncheck("explore", *arguments, status=1)
    page = browse("page.html")
    assert page.find_element(By.TAG_NAME, "h1").text.startswith("FAIL")
    (finding,) = (
        each for each in select(page, ".finding") if each.text.startswith("no-missed-change")
    )
    (hole,), (change,) = select(finding, ".hole"), select(finding, ".change")
    assert hole.value_of_css_property("fill") == "rgb(198, 40, 40)"
    assert hole.rect["x"] < change.rect["x"] < hole.rect["x"] + hole.rect["width"]
    assert select(finding, ".crash")
    assert select(finding, ".read")
    (picture,), (timeline,) = select(finding, ".picture"), select(finding, ".timeline")
    assert picture.rect["x"] + picture.rect["width"] <= timeline.rect["x"]
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_every_arrow_of_the_diagram_has_its_count(lsncheck, browse):
    lsncheck("check", "--seed", 1, "--cases", 5000, "--report", "page.html")
    labels = [label.text.split() for label in select(browse("page.html"), "#diagram .arrow text")]
    assert len(labels) == 15
    assert all(int(count.replace(",", "")) > 0 for _, count in labels)


def test_a_controllers_text_stays_text(lsncheck, browse):
    bad = ["--", sys.executable, ROOT / "cli/tests/controllers/bad.py", "refuses"]
    lsncheck("replay", ROOT / "corpus/world", "--report", "page.html", *bad, status=1)
    page = browse("page.html")
    assert "<img src=x" in select(page, ".timeline")[0].text
    assert select(page, "img, script, #diagram") == []
    assert page.title == "lsncheck replay"
