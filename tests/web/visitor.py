"""Using the page by keyboard alone, and checking each view with axe-core."""

from pathlib import Path
from urllib.parse import urlencode

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
AT_REST = Path(__file__).with_name("at_rest.js")
# In milliseconds. The first call of each kind compiles its kernels, which can take a minute.
PATIENCE = 120_000
_MAX_TABS = 150
_HAS_FOCUS = "element => element === document.activeElement"
_HAS_FOCUS_OR_WENT = "element => element === document.activeElement || !element.isConnected"
_VIOLATIONS = """async options => (await axe.run({resultTypes: ['violations'], ...options}))
    .violations.map(one => [one.id, one.nodes[0].html])"""
_COMES_EARLIER = """element => Boolean(
    document.activeElement.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING
)"""


class Visitor:
    def __init__(self, page, origin):
        self.page, self.origin = page, origin
        self.errors = []
        self.awaits_jobs = True
        page.set_default_timeout(PATIENCE)
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", self._watch)
        # Listening takes a moment to begin, and a chooser opened before then is missed.
        page.on("filechooser", lambda chooser: None)

    def _hear(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def _watch(self, request):
        if not request.url.removeprefix("blob:").startswith(f"{self.origin}/"):
            self.errors.append(f"A request to {request.url}")

    def was_refused(self, *statuses):
        """The browser logs each refusal as an error; these were meant."""
        self.settle()
        logged = {int(error.split("status of ")[1][:3]) for error in self.errors}
        assert logged == set(statuses), self.errors
        self.errors.clear()

    def open(self, view="", **fields):
        self.page.goto(f"{self.origin}/#/{view}?{urlencode(fields)}")
        self.settle()

    def find(self, role, name):
        return self.page.get_by_role(role, name=name).first

    def sees(self, text):
        self.settle()
        expect(self.page.get_by_text(text).first).to_be_visible()
        self.settle()

    def settle(self):
        """As a person does before each step, so that none lands on a view that is about to go."""
        self.page.wait_for_function("jobs => window.isAtRest(jobs)", arg=self.awaits_jobs)

    def tab_to(self, control):
        control.wait_for(state="attached")
        self.settle()
        # Finding it by its role again at each step would take far longer than the step.
        element = control.element_handle()
        key = "Shift+Tab" if element.evaluate(_COMES_EARLIER) else "Tab"
        for _ in range(_MAX_TABS):
            if element.evaluate(_HAS_FOCUS_OR_WENT):
                element = control.element_handle()
                if element.evaluate(_HAS_FOCUS):
                    return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, role, name, key="Enter"):
        self.tab_to(self.find(role, name))
        self.page.keyboard.press(key)

    def type(self, label, text):
        """Into a field, in place of what it holds. In a menu, typing chooses."""
        self.tab_to(self.page.get_by_label(label, exact=True))
        self.page.keyboard.type(text)

    def choose(self, control, files):
        self.tab_to(control)
        with self.page.expect_file_chooser() as chooser:
            self.page.keyboard.press("Enter")
        chooser.value.set_files(files)

    def download(self, name):
        with self.page.expect_download() as download:
            self.press("button", name)
        return download.value.suggested_filename, download.value.path().read_bytes()

    def audit(self):
        """No violation of any gravity in light, none of contrast in dark, and no overflow."""
        self.settle()
        expect(self.page.locator("h1")).to_have_count(1)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        found = self.page.evaluate(_VIOLATIONS, {})
        self.page.emulate_media(color_scheme="dark")
        found += self.page.evaluate(_VIOLATIONS, {"runOnly": ["color-contrast"]})
        self.page.emulate_media(color_scheme="light")
        assert not found, found
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": 360, "height": 720})
        width = self.page.evaluate("document.documentElement.scrollWidth")
        assert width <= 360, f"On a phone the page is {width} pixels wide"
        self.page.set_viewport_size(size)
