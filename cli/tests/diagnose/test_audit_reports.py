"""JUnit, the page in a real browser, and users' text in both."""

from xml.etree import ElementTree

import pytest
from histories import lsn, run, stamped, state
from selenium.webdriver.common.by import By

NAME = "<script>document.title=1</script>&\x1b[31m"
SHOWN = NAME.replace("\x1b", "\\x1B")


@pytest.fixture
def audited(lsncheck, tmp_path):
    good = stamped([state("TFEND", 10), *run(10, 20)])
    bad = stamped([state("TFEND", 10), *run(10, 5000), *run(5001, 10_000)])
    rows = [f"good\t{text}\n" for text in good] + [f"{NAME}\t{text}\n" for text in bad]
    (tmp_path / "h.tsv").write_text("".join(rows))
    return lsncheck("audit", "h.tsv", "--junit", "j.xml", "--report", "r.html", status=1)


def test_terminal_text_stays_text_and_a_pipe_gets_no_progress(audited):
    assert SHOWN in audited.stdout and "\x1b" not in audited.stdout
    assert audited.stderr == ""


def test_junit_has_a_case_for_each_state(audited, tmp_path):
    suite = ElementTree.parse(tmp_path / "j.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    failed = suite.find("testcase[failure]")
    assert failed.get("name") == SHOWN
    assert f"h.tsv:7: finding: skip {lsn(5001)}..{lsn(5001)}" in failed.find("failure").text


def test_page_shows_a_gap_of_one_lsn_in_red(audited, browse):
    browser = browse("r.html")
    assert browser.title == "CDC state audit"
    assert not browser.find_elements(By.TAG_NAME, "script")
    bad, good = browser.find_elements(By.TAG_NAME, "section")
    assert bad.find_element(By.TAG_NAME, "h2").text == SHOWN
    assert lsn(5001) in bad.find_element(By.TAG_NAME, "pre").text
    assert not good.find_elements(By.CLASS_NAME, "jump")

    gap = bad.find_element(By.CLASS_NAME, "jump")
    assert gap.value_of_css_property("fill") == "rgb(198, 40, 40)"
    line, box = bad.find_element(By.CLASS_NAME, "progress").rect, gap.rect
    assert box["height"] >= 3
    assert (box["x"] - line["x"]) / line["width"] == pytest.approx(0.75, abs=0.05)
    assert (box["y"] - line["y"]) / line["height"] == pytest.approx(0.5, abs=0.05)


def test_a_report_is_not_written_over_the_history(audited, lsncheck, tmp_path):
    assert "no report" in lsncheck("audit", "h.tsv", "--report", "./h.tsv", status=2).stderr
    assert (tmp_path / "h.tsv").read_text().startswith("good")
