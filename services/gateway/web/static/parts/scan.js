// Words, lines, pages and pictures, as they were scanned.

import { html } from "htm/preact";
import { useEffect, useMemo } from "preact/hooks";
import { getFile } from "../api.js";
import { useLoad } from "./loading.js";

/** An image's own address cannot carry the key, so it is fetched and then handed to the browser. */
export function useImage(path, query) {
  const result = useLoad((signal) => getFile(path, query, signal), [path, query]);
  const src = useMemo(() => result.data && URL.createObjectURL(result.data), [result.data]);
  useEffect(() => () => URL.revokeObjectURL(src), [src]);
  return { ...result, src };
}

/** A part of a page of the edition at `path`. While the next one loads, its room is kept. */
export function CutOut({ path, of, alt }) {
  const { src, busy, error } = useImage(`${path}/cut-out`, of);
  return html`<div class="cut-out" data-extent=${of.extent ?? "picture"} aria-busy=${busy}>
    ${src && html`<img src=${src} alt=${alt} />`}
    ${error && !busy && of.extent !== "word" &&
    html`<p class="note">${error.status === 404 ? "No scan shows this place." : error.message}</p>`}
  </div>`;
}

/** A word, enlarged, beside its line. */
export function WordScan({ path, word, witness, children }) {
  return html`<figure class="scan">
    <div>
      <${CutOut} path=${path} of=${{ word, witness, extent: "word" }} alt="The word as it was printed" />
      <${CutOut} path=${path} of=${{ word, witness, extent: "line" }} alt="Its line, with the word framed" />
    </div>
    ${children && html`<figcaption>${children}</figcaption>`}
  </figure>`;
}

/** The page `of` a word, or a witness's page by its number. */
export function PageScan({ path, of }) {
  const alt = of.page ? "The whole page" : "The whole page, with the word framed";
  return html`<${CutOut} path=${path} of=${{ ...of, extent: "page" }} alt=${alt} />`;
}
