// A passage of a stored document, marked on the images of its pages.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { groups } from "d3-array";
import { get, getAll, getLayout } from "../api.js";
import { Dialog } from "./dialog.js";
import { Problem, useLoad } from "./loading.js";
import { showMarkedPage } from "./marked-page.js";
import { useImage } from "./scan.js";

const BOX_NUMBERS = 4;
const NOT_FOR_BROWSERS = /\.(tiff?|jp2|jpx|pdf|djvu|xml|json)$/i;

/** The name that a layout gives a page's image, if it is an address that a browser can show. */
function addressOf({ image }) {
  const address = URL.canParse(image) && new URL(image);
  return /^https?:$/.test(address.protocol) && !NOT_FOR_BROWSERS.test(address.pathname) ? address : null;
}

/** The server keeps page images with editions. Gives the path of one that has this document's. */
async function editionWithImages(collection, id, pages, signal) {
  for (const entry of await getAll("editions", "editions", { collection }, signal)) {
    const path = `editions/${encodeURIComponent(entry.id)}`;
    const { with_images, summary } = await get(path, {}, signal);
    // An uploaded witness may have the name of a stored document.
    if (with_images.includes(id) && summary.witnesses.some((one) => one.name === id && one.pages === pages)) return path;
  }
  return null;
}

/** Each page that a span touches, with the boxes of its words there, or else of its lines. */
function placesOf({ pages, lines, words }, { start, end }) {
  const touched = ({ starts, ends }) => [...starts.keys()].filter((at) => starts[at] < end && start < ends[at]);
  const parts = words.boxes.length ? words : lines;
  const pageOf = (at) => lines.pages[parts === words ? words.lines[at] : at];
  const boxOf = (at) => parts.boxes.slice(at * BOX_NUMBERS, (at + 1) * BOX_NUMBERS);
  return groups(touched(parts), pageOf).map(([page, found]) => ({
    ...pages[page],
    page: page + 1,
    label: pages[page].label ?? page + 1,
    boxes: found.map(boxOf).filter(([, , width]) => width > 0),
  }));
}

function HeldPage({ edition, id, place }) {
  const { src, error } = useImage(`${edition}/cut-out`, { witness: id, page: place.page });
  const frame = useRef(null);
  useEffect(() => void (src && showMarkedPage(frame.current, src, place)), [src]);
  if (error?.status === 404) return html`<p class="note">The server has no image of this page.</p>`;
  return html`<${Problem} error=${error} />
    <div class="page-pane" role="group" aria-label="The page" tabindex="0"><div class="marked-page" ref=${frame} /></div>`;
}

function OutsidePage({ place }) {
  const href = `page/scan.html#${encodeURIComponent(JSON.stringify(place))}`;
  return html`<p>The server does not hold this image, so your browser would ask another host for it.</p>
    <p><a href=${href} target="_blank" rel="noreferrer">Fetch it from ${addressOf(place).host}, in a new tab</a></p>`;
}

/** A button that shows `span` of a stored document on its pages. Without an image there is none. */
export function OnThePage({ collection, id, span, children = "See it on the page" }) {
  const [shown, setShown] = useState(null);
  const load = async (signal) => {
    const layout = await getLayout(collection, id, signal);
    return layout && { layout, edition: await editionWithImages(collection, id, layout.pages.length, signal) };
  };
  const { data } = useLoad(load, [id]);
  const places = data ? placesOf(data.layout, span).filter((place) => data.edition || addressOf(place)) : [];
  if (!places.length) return null;
  const place = places[shown];
  const turn = (by) => setShown((shown + by + places.length) % places.length);
  return html`<button class="plain" onClick=${() => setShown(0)}>${children}</button>
    ${place &&
    html`<${Dialog} class=${data.edition && "broad"} title="${id}, p. ${place.label}" onClose=${() => setShown(null)}>
      ${places.length > 1 &&
      html`<div class="row turning">
        <button onClick=${() => turn(-1)}>Page before</button>
        <button onClick=${() => turn(1)}>Page after</button>
        <span class="note" role="status">Page ${shown + 1} of the passage’s ${places.length}</span>
      </div>`}
      <${data.edition ? HeldPage : OutsidePage} key=${place.page} edition=${data.edition} id=${id} place=${place} />
    <//>`}`;
}
