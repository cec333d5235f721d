// The frame of every view: masthead, navigation, running jobs and the question for a key.

import { html, render } from "htm/preact";
import { useErrorBoundary, useLayoutEffect, useRef } from "preact/hooks";
import { address, link, remembered } from "./address.js";
import { key, learnAccess, setKey } from "./api.js";
import { JobTray } from "./parts/jobs.js";
import { KeyDialog } from "./parts/key.js";
import { Loaded, Problem, useLoad } from "./parts/loading.js";
import { ThemeButton } from "./parts/theme.js";
import { Title } from "./parts/type.js";

// Each view is a module in views/, listed here with the tab that it stands under.
const COLLECTION_VIEWS = {
  read: "read",
  document: "read",
  compare: "read",
  families: "families",
  family: "families",
  series: "series",
  quotations: "quotations",
  clusters: "clusters",
  check: "check",
  add: "add",
};
const VIEWS = {
  ...COLLECTION_VIEWS,
  start: "start",
  table: "start",
  editions: "editions",
  edition: "editions",
  jobs: "jobs",
};
const STORE_TABS = { start: "Collections", editions: "Editions", jobs: "Jobs" };
const COLLECTION_TABS = {
  read: "Read",
  families: "Families",
  series: "Series",
  quotations: "Quotations",
  clusters: "Clusters",
  check: "Check",
  editions: "Editions",
  add: "Add",
  jobs: "Jobs",
};

function Masthead({ view, collection }) {
  const hasKey = key.use();
  const forgetKey = () => {
    setKey(null);
    location.reload();
  };
  return html`<header class="masthead">
    <p class="imprint">
      <a class="wordmark" href="#/">Pecia</a>
      ${collection && html`<a class="shelfmark" href=${link("read")} dir="auto">${collection}</a>`}
    </p>
    <nav aria-label="Sections">
      ${Object.entries(collection ? COLLECTION_TABS : STORE_TABS).map(
        ([tab, label]) =>
          html`<a href=${link(tab)} aria-current=${VIEWS[view] === tab && "page"}>${label}</a>`,
      )}
    </nav>
    <p class="settings">
      ${hasKey && html`<button class="plain" onClick=${forgetKey}>Forget key</button>`}
      <${ThemeButton} />
    </p>
  </header>`;
}

function View({ view, query }) {
  const isKnown = Object.hasOwn(VIEWS, view) && (query.collection || !(view in COLLECTION_VIEWS));
  const module = useLoad(async () => isKnown && import(`./views/${view}.js`), []);
  const [failure] = useErrorBoundary((error) => console.error(error));
  if (failure) return html`<${Problem} error=${failure} />`;
  if (!isKnown) {
    return html`<${Title}>There is no such page<//>
      <p>Its address may have been cut short. <a href="#/">See the collections.</a></p>`;
  }
  return html`<${Loaded} result=${module}>
    ${(loaded) => html`<${loaded.default} query=${query} collection=${query.collection} />`}
  <//>`;
}

history.scrollRestoration = "manual";
let isReturning = false;
// A scroll is told of only at the next frame, by when a click may have left the view.
for (const kind of ["scroll", "click"]) addEventListener(kind, () => isReturning || (remembered().scroll = scrollY));

/** A view grows as it loads, so this tries until the place exists or the reader moves. Gives what stops it. */
function returnTo(height, view) {
  const moves = ["wheel", "keydown", "pointerdown"];
  const stop = () => {
    isReturning = false;
    growth.disconnect();
    for (const kind of moves) removeEventListener(kind, stop);
  };
  const growth = new ResizeObserver(() => {
    scrollTo(0, height);
    if (scrollY >= height - 1 && !view.querySelector("[aria-busy=true]")) stop();
  });
  scrollTo(0, height);
  if (!height) return undefined;
  isReturning = true;
  growth.observe(view);
  for (const kind of moves) addEventListener(kind, stop);
  return stop;
}

function App() {
  const { view, query } = address.use();
  const main = useRef(null);
  const isFirst = useRef(true);
  // Other fields change a view; these make it another one.
  const identity = JSON.stringify([view, query.collection, query.id, query.a, query.b]);
  useLayoutEffect(() => {
    if (!isFirst.current) main.current.focus({ preventScroll: true });
    isFirst.current = false;
    return returnTo(remembered().scroll ?? 0, main.current);
  }, [identity]);
  useLayoutEffect(() => void learnAccess(), [key.use()]);
  return html`
    <button class="skip" onClick=${() => main.current.focus()}>Skip to the content</button>
    <${Masthead} view=${view} collection=${query.collection} />
    <main class="page" data-view=${view} tabindex="-1" ref=${main}>
      <${View} key=${identity} view=${view} query=${query} />
    </main>
    <${JobTray} />
    <${KeyDialog} />
  `;
}

render(html`<${App} />`, document.getElementById("app"));
