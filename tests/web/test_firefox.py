"""Each browser has its own way to hand over a dropped folder."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.invented import prose
from tests.web.visitor import PATIENCE

# WebDriver cannot drag from the desktop, so the browser's own window starts the drag.
_START_DRAG = """const service = Cc["@mozilla.org/widget/dragservice;1"]
    .getService(Ci.nsIDragService);
service.startDragSessionForTests(window, service.DRAGDROP_ACTION_COPY);
window.drag = service.getCurrentSession(window);
window.dragged = window.drag.dataTransfer = new DataTransfer();
const file = Cc["@mozilla.org/file/local;1"].createInstance(Ci.nsIFile);
file.initWithPath(arguments[0]);
window.dragged.mozSetDataAt("application/x-moz-file", file, 0);"""
_DRAG = """const [kinds, x, y] = arguments;
const tab = gBrowser.selectedBrowser;
const { left, top } = tab.getBoundingClientRect();
for (const kind of kinds) {
    const event = document.createEvent("DragEvent");
    event.initDragEvent(kind, true, true, window, 0, tab.screenX + x, tab.screenY + y,
        left + x, top + y, false, false, false, false, 0, null, window.dragged);
    windowUtils.dispatchDOMEventViaPresShellForTesting(tab, event);
}"""
# Gives a point in the zone. It also proposes to copy, as the desktop would.
_AIM = """addEventListener("dragover", (event) => (event.dataTransfer.dropEffect = "copy"), true);
arguments[0].scrollIntoView();
const { x, y } = arguments[0].getBoundingClientRect();
return [x + 20, y + 20]"""


def found(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return path


@pytest.fixture
def display():
    """Firefox cannot drag when it is headless."""
    with subprocess.Popen([found("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture
def firefox(display):
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox-esr", "firefox")
    service = webdriver.FirefoxService(
        found("geckodriver"),
        service_args=["--allow-system-access"],
        env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"},
    )
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(PATIENCE / 1000)
        yield driver


def drop(firefox, path):
    point = firefox.execute_script(_AIM, firefox.find_element(By.CLASS_NAME, "drop"))
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script(_START_DRAG, str(path))
        firefox.execute_script(_DRAG, ["dragenter", "dragover"], *point)
    firefox.find_element(By.CSS_SELECTOR, ".drop.over")
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script(_DRAG, ["dragover", "drop"], *point)
        firefox.execute_script("window.drag.endDragSession(true)")


def test_a_dropped_folder_and_its_table_give_dated_documents(firefox, server, api, tmp_path):
    dates = {"a.txt": "1850", "late/b.txt": "1851"}
    folder, table = tmp_path / "papers", tmp_path / "dates.csv"
    (folder / "late").mkdir(parents=True)
    for seed, name in enumerate(dates):
        (folder / name).write_text(prose(seed))
    table.write_text("id,date\n" + "".join(f"{name},{date}\n" for name, date in dates.items()))

    firefox.get(server.rest)
    drop(firefox, folder)
    firefox.find_element(By.XPATH, "//p[contains(., '2 files: papers')]")
    drop(firefox, table)
    firefox.find_element(By.XPATH, "//p[contains(., 'gives the documents their dates')]")
    firefox.find_element(By.XPATH, "//td[contains(., '1851')]")
    firefox.find_element(By.XPATH, "//button[.='Add the files']").click()
    firefox.find_element(By.XPATH, "//h1[.='papers']")
    assert {one.id: one.date for one in api.list_documents("papers").documents} == dates
