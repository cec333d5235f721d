// Tells a test when the page has done all that the last step set off.
(() => {
  // Preact draws in a microtask, and runs its effects after the next frame.
  const QUIET_FRAMES = 3;
  const underWay = new Set();
  let quiet = 0;
  let addressesUntold = 0;
  const stir = () => void (quiet = 0);

  function watched(name, promise) {
    const work = { name };
    underWay.add(work);
    return promise.finally(() => {
      underWay.delete(work);
      stir();
    });
  }

  const { fetch } = window;
  window.fetch = (address, request) => watched(String(address), fetch(address, request));
  for (const kind of ["json", "blob"]) {
    const read = Response.prototype[kind];
    Response.prototype[kind] = function () {
      return watched(this.url, read.call(this));
    };
  }

  // The old view still stands between a link's click and its hashchange.
  navigation.addEventListener("navigate", (event) => void (addressesUntold += event.hashChange));
  addEventListener("hashchange", () => void (addressesUntold = Math.max(0, addressesUntold - 1)));
  for (const kind of ["hashchange", "keydown", "click", "change", "drop", "scroll", "resize"]) {
    addEventListener(kind, stir, true);
  }
  new MutationObserver(stir).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  (function count() {
    quiet++;
    requestAnimationFrame(count);
  })();

  window.isAtRest = (awaitsJobs) => {
    const isWaiting = [...underWay].some(({ name }) => awaitsJobs || !/jobs\/.*wait=/.test(name));
    // Behind the question for a key, a view stays busy.
    const isLoading = document.querySelector("[aria-busy=true]") && !document.querySelector("dialog[open] [type=password]");
    return quiet > QUIET_FRAMES && !addressesUntold && !isWaiting && !isLoading;
  };
})();
