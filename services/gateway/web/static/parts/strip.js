// The reference work from end to end, shaded by how often each stretch is quoted.

import { html } from "htm/preact";
import { max, range } from "d3-array";
import { changed } from "../address.js";
import { counted, number } from "../wording.js";

// quotations.css has this many, beside that of no quotation.
const SHADES = 5;

/** On a scale of logarithms, as a few passages take most of the quotations. */
const shadeOf = (count, busiest) =>
  count && 1 + Math.round(((SHADES - 1) * Math.log(count)) / Math.log(Math.max(busiest, SHADES)));

export function Strip({ index: { works, passages }, chosen }) {
  const busiest = max(works, (work) => max(work.strip)) ?? 0;
  // A stretch is a short cut for the pointer. The keyboard reaches its passage through the work.
  const stretch = (work, count, peak) => {
    const shade = `shade-${shadeOf(count, busiest)}`;
    if (!peak) return html`<span class=${shade} />`;
    return html`<a class=${shade} tabindex="-1" href=${changed({ work: work.name, passage: peak.citation })}
      title="${counted(count, "quotation")}, most of ${peak.citation}" />`;
  };
  const entry = (work) => html`<li>
    <span class="stretches" aria-hidden="true">
      ${work.strip.map((count, place) => stretch(work, count, passages[work.peaks[place]]))}
    </span>
    ${work.quotations
      ? html`<a href=${changed({ work: work.name, passage: null })} aria-current=${work.name === chosen && "true"}>
          <bdi>${work.name}</bdi> <b>(${number(work.quotations)})</b>
        </a>`
      : html`<bdi>${work.name}</bdi>`}
  </li>`;
  return html`<figure>
    <ol class="strip">${works.map(entry)}</ol>
    <figcaption>
      The reference work from beginning to end, with the quotations of each part. A stretch is shaded by how
      often it is quoted: never${" "}
      <span class="stretches" aria-hidden="true">
        ${range(shadeOf(busiest, busiest) + 1).map((step) => html`<span class="shade-${step}" />`)}
      </span>
      ${" "}${counted(busiest, "time")}.
    </figcaption>
  </figure>`;
}
