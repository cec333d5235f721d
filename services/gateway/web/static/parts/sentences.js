// A match by meaning: each sentence beside its partner, with the words that answer to each other.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { send } from "../api.js";
import { covers, stretchesOf } from "../text.js";
import { languageName, languageTag, nameOf, number } from "../wording.js";
import { Dialog } from "./dialog.js";
import { Switch } from "./forms.js";
import { Problem, useLoad } from "./loading.js";
import { moved, otherSide, sharedSpans } from "./partner.js";

const SIDES = ["a", "b"];
const PAIRS_AT_ONCE = 20;

/** A word with its partner over it. A screen reader says that in brackets. */
export function glossed(word, gloss, language) {
  return html`<ruby>${word}<rp>${" ("}</rp><rt dir="auto" lang=${languageTag(language)}>${gloss}</rt><rp>)</rp></ruby>`;
}

/** The linked words of some pairs, with places in the whole texts. */
async function linksIn(pairs, texts, signal) {
  const [a, b] = SIDES.map((side) => ({ start: pairs[0][side].start, end: pairs.at(-1)[side].end }));
  const parts = pairs.map((pair) => ({
    a_start: pair.a.start - a.start, a_end: pair.a.end - a.start, b_start: pair.b.start - b.start, b_end: pair.b.end - b.start,
  }));
  const whole = (document, { start, end }) => ({ document, start: 0, end: end - start });
  const passage = { a: whole("a", a), b: whole("b", b), similarity: 0, by: "meaning", parts };
  const body = { a: texts.a.slice(a.start, a.end), b: texts.b.slice(b.start, b.end), passage };
  const { links } = await send("POST", "align", body, signal);
  return links.map((link) => ({ a: moved(link.a, a), b: moved(link.b, b) }));
}

/** It opens at the place `from` in the first text, and shows a long match a part at a time. */
export function SentencePairs({ match, documents, texts, from, onClose }) {
  const [inA, inB] = SIDES.map((side) => sharedSpans(match, side));
  const all = inA.map((a, place) => ({ a, b: inB[place] }));
  const opening = Math.max(0, inA.findIndex(({ end }) => end > from));
  const [first, setFirst] = useState(opening - (opening % PAIRS_AT_ONCE));
  const [annotated, setAnnotated] = useState("b");
  const pairs = all.slice(first, first + PAIRS_AT_ONCE);
  const result = useLoad((signal) => linksIn(pairs, texts, signal), [pairs]);

  const sentence = (side, span) => {
    const other = otherSide(side);
    const links = side === annotated ? (result.data ?? []).filter((link) => covers(span, link[side].start)) : [];
    const words = links.map((link) => ({ start: link[side].start - span.start, end: link[side].end - span.start, partner: link[other] }));
    return stretchesOf(span.end - span.start, words).map(({ start, end, spans: [word] }) => {
      const text = texts[side].slice(span.start + start, span.start + end);
      return word ? glossed(text, texts[other].slice(word.partner.start, word.partner.end), match[`${other}_language`]) : text;
    });
  };
  const cell = (side, content) => html`<td dir="auto" lang=${languageTag(match[`${side}_language`])}>${content}</td>`;
  const rows = (pair, place) => {
    const before = all[first + place - 1];
    const skipped = SIDES.map((side) => (before ? texts[side].slice(before[side].end, pair[side].start).trim() : ""));
    return [
      skipped.some((text) => /\p{L}/u.test(text)) &&
      html`<tr class="paired">
        <th scope="row"><small>None</small></th>
        ${SIDES.map((side, at) => cell(side, html`<span class="unshared">${skipped[at]}</span>`))}
      </tr>`,
      html`<tr class="paired">
        <th scope="row"><small>${number(first + place + 1)}</small></th>
        ${SIDES.map((side) => cell(side, sentence(side, pair[side])))}
      </tr>`,
    ];
  };
  const heading = (side) =>
    html`<th scope="col"><bdi class="name">${nameOf(documents[side])}</bdi><small>${languageName(match[`${side}_language`])}</small></th>`;
  const turn = (label, to) => {
    const isPossible = to >= 0 && to < all.length;
    return html`<button aria-disabled=${!isPossible} onClick=${() => isPossible && setFirst(to)}>${label}</button>`;
  };
  return html`<${Dialog} class="broad" title="Sentence by sentence" onClose=${onClose}>
    <div class="heading">
      <p class="note">Over a word stands the word of the other text that answers to it.</p>
      <${Switch} label="Set them over the first text" onChange=${({ target }) => setAnnotated(target.checked ? "a" : "b")} />
    </div>
    ${all.length > PAIRS_AT_ONCE &&
    html`<div class="row">
      ${turn("Earlier pairs", first - PAIRS_AT_ONCE)} ${turn("Later pairs", first + PAIRS_AT_ONCE)}
      <small role="status">Pairs ${number(first + 1)}–${number(first + pairs.length)} of ${number(all.length)}</small>
    </div>`}
    <${Problem} error=${result.error} />
    <div class="synopsis sentences" role="region" aria-label="The pairs of sentences" tabindex="0" aria-busy=${result.busy}>
      <table>
        <thead><tr><th scope="col"><small>Pair</small></th>${SIDES.map(heading)}</tr></thead>
        <tbody>${pairs.map(rows)}</tbody>
      </table>
    </div>
  <//>`;
}
