"""How soon the page shows large results, and how it scrolls them: python -m benchmarks.web"""

import shutil
import statistics
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import CORPORA, read_text, scratch, show
from pecia import Client
from tests.deployment import Process

# Notes the first frame that is painted after the selector matches.
_WATCH = """
new MutationObserver((_, observer) => {
  if (!document.querySelector(%r)) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.shownAt = performance.now())));
}).observe(document, { childList: true, subtree: true });
"""
_SINCE_THE_REPLY = """() => shownAt - Math.max(...performance.getEntriesByType("resource")
  .filter((one) => one.name.includes("/v1/") && one.responseEnd < shownAt)
  .map((one) => one.responseEnd))"""
# A brisk wheel, turned back at the ends.
_FRAMES = """async (pane) => {
  const times = [];
  for (let step = 60; times.length <= 300; ) {
    const before = pane.scrollTop;
    pane.scrollTop += step;
    if (pane.scrollTop === before) step = -step;
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, at) => time - times[at]);
}"""
_TWO_FRAMES_MS = 34


def visit(page: Page, name: str, address: str, shown: str, scrolled: str) -> None:
    page.add_init_script(_WATCH % shown)
    page.goto(address)
    page.wait_for_function("() => window.shownAt")
    show(f"{name}: shown after the reply", page.evaluate(_SINCE_THE_REPLY) / 1000, "s", at_most=2)
    show(f"{name}: shown after opening the address", page.evaluate("() => shownAt") / 1000, "s")
    frames = page.locator(scrolled).first.evaluate(_FRAMES)
    slow = statistics.quantiles(frames, n=20)[-1]
    show(f"{name}: a frame while scrolling, 95th percentile", slow, "ms", at_most=_TWO_FRAMES_MS)


def fill(client: Client) -> None:
    copies = sorted((CORPORA / "consensus/book/witnesses").iterdir())
    texts = zip("ab", map(read_text, copies), strict=False)
    client.add("novel", [{"id": name, "text": text} for name, text in texts])
    client.wait(client.find_in_collection("novel"))
    client.add("verses", CORPORA / "cluster/large-bibles.csv.gz")
    client.wait(client.cluster_collection("verses"))


def main() -> None:
    if not (chromium := shutil.which("chromium")):
        print("| Chromium | missing | |")
        return
    with (
        scratch() as home,
        Process(home / "log", settings={"PECIA_HOME": str(home)}) as server,
        Client(server.wait_until_ready().rest) as client,
        sync_playwright() as playwright,
    ):
        fill(client)
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        pair = urlencode({"collection": "novel", "a": "a", "b": "b"})
        for name, view, shown, scrolled in (
            ("two copies of a novel", f"compare?{pair}", ".panes .text mark", ".panes .text"),
            ("clusters of `large-bibles`", "clusters?collection=verses", ".graph .node", "html"),
        ):
            visit(browser.new_page(), name, f"{server.rest}/#/{view}", shown, scrolled)


if __name__ == "__main__":
    main()
