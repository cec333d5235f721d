// An edition's blocks, set as a book.

import { html } from "htm/preact";
import { go, link } from "../address.js";
import { Loaded, More, usePages } from "./loading.js";

// As the API lists doubts.
const DOUBTFUL = 0.95;
const BLOCKS = 60;

export const BLOCK_KINDS = {
  paragraph: "Paragraph",
  heading: "Heading",
  subtitle: "Subtitle",
  verse: "Verse",
  quotation: "Quotation",
  item: "List item",
  speaker: "Speaker",
  direction: "Stage direction",
  "table-title": "Table title",
  "header-cell": "Header cell",
  cell: "Cell",
  "title-page": "Title page",
};
export const isCell = ({ kind }) => kind === "cell" || kind === "header-cell";

export function kindOf({ kind, level }) {
  return BLOCK_KINDS[kind] + (level ? `, ${isCell({ kind }) ? "column" : "level"} ${level}` : "");
}

/** The address of a word: at the desk, or in another `part` of the edition. */
export const toWord = (edition, word, part) => link("edition", { id: edition.id, part, word: Math.max(0, word) });

/** A block's words, each as `set(content, number, place)` gives it, with what mends have added. */
export function wordsOf({ word: first, words, italic, added }, set) {
  const last = first + words.length - 1;
  const addition = ({ text, kind }) => html`<ins class=${kind}>${text}</ins>${" "}`;
  const after = (number) => added.filter((one) => Math.min(one.word, last) === number).map(addition);
  const own = words.map((text, place) => {
    const [, letters, space] = /^(.*?)(\s*)$/s.exec(text);
    const content = italic.includes(first + place) ? html`<i>${letters}</i>` : letters;
    return [letters && set(content, first + place, place), first + place < last ? space : " ", after(first + place)];
  });
  return [added.filter((one) => one.word < first).map(addition), own];
}

/** The blocks, with the cells of each table gathered in rows. */
function withTables(blocks) {
  const parts = [];
  for (const block of blocks) {
    const rows = parts.at(-1)?.rows;
    if (!isCell(block)) parts.push(block);
    else if (!rows) parts.push({ rows: [[block]] });
    else if (block.level > rows.at(-1).at(-1).level) rows.at(-1).push(block);
    else rows.push([block]);
  }
  return parts;
}

export function FullText({ edition, path, query }) {
  const pages = usePages(`${path}/blocks`, "blocks", { word: query.word, page_size: BLOCKS });
  const { chapters, direction, language } = edition.summary;
  const inside = (block) => [
    html`<a class="pilcrow" href=${toWord(edition, block.word, "outline")} aria-label="Mend from word ${block.word}">¶</a>`,
    wordsOf(block, (content, number, place) =>
      block.confidences[place] < DOUBTFUL
        ? html`<a class="doubt" href=${toWord(edition, number)}>${content}</a>`
        : html`<span data-word=${number}>${content}</span>`,
    ),
  ];
  const row = (cells) =>
    cells.map((cell, place) => {
      const empty = Array.from({ length: cell.level - 1 - (cells[place - 1]?.level ?? 0) }, () => html`<td />`);
      return [empty, html`<${cell.kind === "cell" ? "td" : "th"}>${inside(cell)}<//>`];
    });
  const set = (part) => {
    if (part.rows) return html`<table><tbody>${part.rows.map((cells) => html`<tr>${row(cells)}</tr>`)}</tbody></table>`;
    const tag = part.kind === "heading" ? "h2" : "p";
    return html`<${tag} data-kind=${part.kind} style=${{ "--level": part.level }}>${inside(part)}<//>`;
  };
  const onDblClick = ({ target }) => {
    const number = target.closest("[data-word]")?.dataset.word;
    if (number) go(toWord(edition, number));
  };
  const chapter = ({ title, level, word }) =>
    html`<li style=${{ "--level": level }}><a href=${toWord(edition, word, "text")} dir="auto">${title}</a></li>`;
  return html`<div class="with-margin">
    <div>
      <${Loaded} result=${pages}>
        ${({ blocks }) => html`<div class="book" dir=${direction} lang=${language} onDblClick=${onDblClick}>
            ${withTables(blocks).map(set)}
          </div>
          <${More} pages=${pages} />`}
      <//>
    </div>
    <div>
      <p class="note">
        A marked word is doubtful, and opens its readings. So does a double click on any other word.
        The ¶ before a block opens it in the outline, which also has the notes and pictures.
      </p>
      ${chapters.length > 0 && html`<h2>Contents</h2><ol class="choices contents">${chapters.map(chapter)}</ol>`}
    </div>
  </div>`;
}
