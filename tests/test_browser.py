"""The learner's loop and the marker's, in JupyterLab in a real browser."""

import contextlib
import csv
import io
import json
import shutil
import socket
import subprocess
import time
import urllib.request

import pytest
from playwright.sync_api import expect, sync_playwright
from support import (
    BIN,
    DESIGN,
    FAN_OUT,
    FULL,
    MODULE,
    TASK,
    WRITTEN,
    Paper,
    course,
    grade,
    gradebook,
    linux_only,
    master_of,
    needs,
    outside_pytest,
)

from course.grading.master import Role

pytestmark = linux_only
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)
# Cells that are out of view stay in the page, and nothing is saved unless the test saves it.
LAB_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


@pytest.fixture
def page():
    chromium = needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1280, "height": 1000})
        tab.set_default_timeout(PATIENCE_MS)
        yield tab
        browser.close()


@contextlib.contextmanager
def serving(page, where, home, *command):
    """Run a command that starts JupyterLab, and open the page that it would."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    for plugin, values in LAB_SETTINGS.items():
        path = home / f".jupyter/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    options = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--IdentityProvider.token=t"]
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(
            [BIN / "course", *command, *options],
            cwd=where,
            env=outside_pytest(HOME=home),
            stderr=log,
        )
    try:
        address = f"http://127.0.0.1:{port}"
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        while server.poll() is None:
            with contextlib.suppress(OSError), direct.open(f"{address}/api"):
                break
            time.sleep(0.2)
        page.goto(f"{address}/?token=t")
        yield address
    finally:
        page.close()
        server.terminate()
        server.wait()


def cell_with(page, text):
    return page.locator(
        ".jp-CodeCell:visible", has=page.locator(".cm-content", has_text=text)
    ).first


def run_all(page):
    toolbar = page.locator(".jp-NotebookPanel-toolbar:visible")
    expect(toolbar).to_contain_text("Python 3")
    expect(toolbar.locator(".jp-Notebook-ExecutionIndicator")).to_have_attribute(
        "data-status", "idle"
    )
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-item[data-command='runmenu:run-all']").click()


def type_into(page, cell, source):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(source)


def test_a_learner_fails_solves_explores_and_is_graded(page, tmp_path, root):
    home = tmp_path / "study"
    saved = home / MODULE / f"{FAN_OUT}.ipynb"
    with serving(page, tmp_path, tmp_path, "start", home):
        page.get_by_role("link", name=master_of().title).click()
        first = cell_with(page, "def straggler_share")
        type_into(page, first, "def straggler_share(p_fast, shards):\n    return 1 - p_fast")
        run_all(page)
        message = cell_with(page, "A query is late when").locator(".jp-OutputArea")
        expect(message).to_contain_text("returned 0.01; expected about 0.275. That is one shard's")
        expect(message).not_to_contain_text("Traceback")

        for part in master_of().having(Role.ANSWER):
            type_into(page, cell_with(page, f"def {min(part.asks_for)}"), part.solved)
        run_all(page)
        verdict = cell_with(page, "check_notebook(").locator(".jp-OutputArea")
        expect(verdict).to_contain_text(f"{FULL:g} of {FULL:g} points. Every test passes")
        assert "1 - p_fast**shards" not in saved.read_text()

        explore = cell_with(page, "charts.Slider")
        chart = explore.locator(".widget-html img")
        expect(chart).to_be_visible()
        picture, words = chart.get_attribute("src"), chart.get_attribute("alt")
        explore.locator(".noUi-handle").first.press("ArrowLeft")
        expect(chart).not_to_have_attribute("alt", words)
        assert chart.get_attribute("src") != picture

        page.keyboard.press("Control+S")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        page.get_by_role("tab", name="index.md").click()
        page.get_by_role("link", name="Cards", exact=True).click()
        expect(cell_with(page, "drill()")).to_be_visible()
        run_all(page)
        page.get_by_role("button", name="Reveal").click()
        page.get_by_role("button", name="Missed").click()
        expect(page.locator(".jp-OutputArea:visible").get_by_role("link")).to_have_text(
            master_of().title
        )

        # The terminal opens outside the workspace, in an environment that was never activated.
        page.get_by_role("menuitem", name="File", exact=True).click()
        page.locator(".lm-Menu-itemLabel", has_text="New").first.click()
        page.locator(".lm-Menu-item[data-command='terminal:create-new']").click()
        expect(page.get_by_role("tab", name="Terminal 1")).to_be_visible()
        page.locator(".xterm").click()
        page.keyboard.type("course interview; exit\n")
        expect(page.locator(".xterm")).to_have_count(0)
        assert len(list(home.glob("interviews/01/*.ipynb"))) == 3

    assert f"✓ {FULL:g} of {FULL:g}" in (home / "index.md").read_text()
    course(root, "class", "release", MODULE)
    inbound = root / "exchange" / "llm-systems" / "inbound"
    for user, content in (("solver", saved.read_bytes()), ("idler", bytes(Paper(solved=False)))):
        (folder := inbound / f"{user}+{MODULE}+2027-03-01 10:00:00.000000 UTC+x").mkdir()
        (folder / saved.name).write_bytes(content)
    course(root, "class", "collect", MODULE)
    rows = grade(root)
    assert (rows["solver", FAN_OUT]["score"], rows["idler", FAN_OUT]["score"]) == (FULL, 0)


def test_a_mark_given_in_formgrader_survives_a_regrade_and_is_exported(page, tmp_path, root):
    answer = "Shorten the output. <img src=x onerror=\"document.title='hacked'\">"
    paper = (
        Paper(DESIGN).set(WRITTEN.id, answer).add(f"open({str(root / 'touched')!r}, 'w')", "setup")
    )
    paper.submit(root, "a")
    with serving(page, root, tmp_path, "class", "mark") as address:
        page.goto(f"{address}/formgrader/manage_submissions/{MODULE}")
        page.locator("td.autograde a").click()
        expect(page.get_by_text("Successfully autograded")).to_be_visible()
        assert not (root / "touched").exists()
        with gradebook(root) as book:
            submission = book.find_submission_notebook(DESIGN, MODULE, "a")
            automatic, link = submission.score, submission.id
        page.goto(f"{address}/formgrader/submissions/{link}/")
        expect(page.get_by_text(answer)).to_be_visible()
        expect(page.get_by_text("BEGIN MARK SCHEME")).to_be_visible()
        expect(page.locator("img[src^='data:image/png']").first).to_be_visible()
        page.wait_for_load_state("networkidle")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator(f"input#{TASK.id}").fill("5")
            page.keyboard.press("Tab")
        assert page.title() != "hacked"
    grade(root, "--force")
    (row,) = csv.DictReader(io.StringIO(course(root, "class", "export").stdout))
    assert (row["status"], float(row["score"])) == ("graded", automatic + 5)
