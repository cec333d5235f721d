// A text of any length under a map of its marked spans.
//
// All of it is in the page, so the browser's own search works. It is cut into blocks, and the
// browser lays out only those in sight.

import { html } from "htm/preact";
import { useEffect, useImperativeHandle, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { bisector, group, least, pairs } from "d3-array";
import { remembered } from "../address.js";
import { Observed } from "../observed.js";
import { Text, covers, lengthOf, mended, stretchesOf } from "../text.js";
import { languageTag } from "../wording.js";
import { Minimap } from "./minimap.js";

// A screenful or two. A block ends with a line if it can, else with a sentence, else with a word.
const BLOCK = /[^]{1500,8000}?\n+|[^]{1,8000}$|[^]{3000,8000}?(?:[\p{Sentence_Terminal}׃།]\s+|。)|[^]{3000,8000}?\s|[^]{1,8000}/gu;
const LETTERS_IN_A_LINE = 64;
// Blocks get their true heights only once they are in sight, which moves what was aimed at.
const FRAMES_TO_SETTLE = 3;
// The line that is taken to be read lies this far down the pane.
const READING_LINE = 1 / 5;

// The end of a line as long as a printed line of prose, with more of its paragraph to come.
const PROSE_LINE_END = /\n(?=\S)(?<=(?:^|\n)[^\n]{48,110}\n)/g;

const keepsLines = new Observed(false);

/** Printed lines would wrap raggedly in a pane. Each character stands for one, so offsets hold. */
function forDisplay({ string }, isKept) {
  const lines = string.replaceAll("\f", "\n");
  if (isKept) return new Text(lines);
  const ends = new Set(Array.from(lines.matchAll(PROSE_LINE_END), (found) => found.index));
  const runOn = (end, place) => (!ends.has(place) ? end : lines[place - 1] === "-" ? "\u200b" : " ");
  return new Text(mended(lines, (place) => ends.has(place)).replace(/\n/g, runOn));
}

const lastFrom = (items, measure, value) =>
  items[Math.max(0, bisector(measure).right(items, value) - 1)];

function blocksOf(text) {
  const starts = Array.from(text.string.matchAll(BLOCK), (found) => text.pointAt(found.index));
  return pairs([...starts, text.length]).map(([start, end], place) => {
    const lines = text.slice(start, end).trimEnd().split("\n");
    const rows = lines.map((line) => Math.ceil(line.length / LETTERS_IN_A_LINE) || 1);
    return { start, end, place, height: rows.reduce((sum, count) => sum + count) };
  });
}

/** Of the spans over a stretch, the first in rank shows. */
const foremost = (spans) => least(spans, (span) => span.rank ?? lengthOf(span));

function Block({ text, block, stretches, selected }) {
  return useMemo(() => {
    const piece = ({ start, end, spans }) => {
      if (!spans.length) return text.slice(start, end);
      const span = foremost(spans);
      const isSelected = selected && selected.start <= start && end <= selected.end;
      return html`<mark class="${span.tone ?? ""} ${isSelected ? "selected" : ""}" data-start=${start}
        data-siglum=${span.start === start ? span.siglum : null}>${text.slice(start, end)}</mark>`;
    };
    const style = { containIntrinsicBlockSize: `auto ${block.height}lh` };
    return html`<div style=${style}>${stretches.map(piece)}</div>`;
  }, [text, stretches, selected]);
}

function* textNodes(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) yield walker.currentNode;
}

/** The box of the character that comes `units` into an element's text. */
function boxAt(element, units) {
  let left = units;
  for (const node of textNodes(element)) {
    if (left < node.length) {
      const range = new Range();
      range.setStart(node, left);
      range.setEnd(node, left + 1);
      return range.getBoundingClientRect();
    }
    left -= node.length;
  }
  return element.getBoundingClientRect();
}

/**
 * `spans` are {start, end}, with an optional `tone` (a class), `rank` and `siglum`.
 * `onPick(span, offset, height)` hears of a click on one, `height` pixels down the pane.
 * `details` are spans too small for the map. They lie within the others, which take their clicks.
 * `handle` gets `show(offset, height)`, which scrolls a character to that height, and `inSight()`:
 * the span in sight, with the `offset` and `height` of the line that is being read.
 */
export function Reader({ text: stored, label, language, spans, details, selected, onPick, onScroll, handle }) {
  const isKept = keepsLines.use();
  const text = useMemo(() => forDisplay(stored, isKept), [stored, isKept]);
  const pane = useRef(null);
  const sight = useRef(null);
  const frame = useRef(0);
  const blocks = useMemo(() => blocksOf(forDisplay(stored, false)), [stored]);
  const blockAt = (offset) => lastFrom(blocks, (block) => block.start, offset);
  const stretches = useMemo(() => {
    const all = stretchesOf(text.length, [...spans, ...(details ?? [])], blocks.map((block) => block.start));
    return group(all, (stretch) => blockAt(stretch.start));
  }, [blocks, spans, details]);
  const elementOf = (block) => pane.current.children[block.place];
  const heightOf = (offset) => {
    const block = blockAt(offset);
    const box = boxAt(elementOf(block), text.unitAt(offset) - text.unitAt(block.start));
    return box.top - pane.current.getBoundingClientRect().top;
  };

  const show = (offset, height, frames = FRAMES_TO_SETTLE) => {
    cancelAnimationFrame(frame.current);
    if (!pane.current || !blocks.length) return;
    const now = heightOf(offset);
    const { scrollTop, clientHeight } = pane.current;
    const depth = scrollTop + now;
    const usual = depth < clientHeight / 2 ? depth : clientHeight * READING_LINE;
    pane.current.scrollTop = depth - (height ?? usual);
    if (frames) frame.current = requestAnimationFrame(() => show(offset, height, frames - 1));
  };
  const lineAt = (height) => {
    const { start, end } = lastFrom(blocks, (one) => elementOf(one).offsetTop, pane.current.scrollTop + height);
    let [low, high] = [start, end];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = heightOf(middle) < height ? [middle + 1, high] : [low, middle];
    }
    return Math.min(low, text.length - 1);
  };
  const inSight = () => {
    const { clientHeight } = pane.current;
    const [start, offset, end] = [0, READING_LINE, 1].map((share) => lineAt(share * clientHeight));
    return { start, end, offset, height: heightOf(offset) };
  };
  useImperativeHandle(handle, () => ({ show, inSight }));

  const offsetAt = (height) => {
    const block = lastFrom(blocks, (one) => elementOf(one).offsetTop, height);
    const { offsetTop, offsetHeight } = elementOf(block);
    const share = Math.min(1, Math.max(0, (height - offsetTop) / offsetHeight));
    return block.start + share * lengthOf(block);
  };
  const markSight = () => {
    if (!blocks.length) return;
    const { scrollTop, clientHeight } = pane.current;
    const [from, to] = [scrollTop, scrollTop + clientHeight].map((y) => offsetAt(y) / text.length);
    Object.assign(sight.current.style, {
      insetInlineStart: `${from * 100}%`,
      width: `${(to - from) * 100}%`,
      visibility: to - from < 1 ? "visible" : "hidden",
    });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => pane.current && markSight());
    observer.observe(pane.current);
    return () => observer.disconnect();
  }, [blocks]);

  const visit = useMemo(remembered, []);
  useEffect(() => {
    const offset = visit[label];
    // After the view's own effects, which go to the passage that its address names.
    if (offset < text.length) queueMicrotask(() => show(offset, 0));
  }, []);
  const scrolled = () => {
    // The last scroll of a pane may be told of after its view has gone.
    if (!pane.current) return;
    markSight();
    onScroll?.();
    if (blocks.length) visit[label] = Math.floor(offsetAt(pane.current.scrollTop));
  };

  const pick = (offset, height) => {
    const over = spans.filter((span) => covers(span, offset));
    if (over.length) onPick?.(foremost(over), offset, height);
  };
  const onClick = ({ target }) => {
    const selection = getSelection();
    if (!target.matches("mark") || !selection.isCollapsed) return;
    const isInside = selection.anchorNode === target.firstChild;
    const units = isInside ? Math.min(selection.anchorOffset, target.firstChild.length - 1) : 0;
    const offset = text.pointAt(text.unitAt(Number(target.dataset.start)) + units);
    pick(offset, heightOf(offset));
  };
  const onKeyDown = ({ key }) => {
    if (key !== "Enter" || !blocks.length) return;
    const { scrollTop, clientHeight } = pane.current;
    const top = Math.floor(offsetAt(scrollTop + clientHeight * READING_LINE));
    const starts = spans.filter((span) => span.end > top).map((span) => Math.max(span.start, top));
    const offset = least(starts);
    if (offset < offsetAt(scrollTop + clientHeight)) pick(offset, heightOf(offset));
  };
  const onPlace = (offset) => {
    show(offset);
    pick(offset);
  };
  const touches = (block) => selected && selected.start < block.end && block.start < selected.end;

  return html`<div class="reader" dir="auto">
    <div class="headline">
      <${Minimap} length=${text.length} spans=${spans} selected=${selected} onPlace=${onPlace} sight=${sight} />
      <button class="plain" dir="ltr" aria-pressed=${isKept} onClick=${() => keepsLines.set(!isKept)}>Keep lines</button>
    </div>
    <div class="text" role="region" aria-label=${label} tabindex="0" ref=${pane}
      lang=${languageTag(language)} onScroll=${scrolled} onClick=${onClick} onKeyDown=${onKeyDown}
      aria-description=${onPick && "Enter opens the first marked passage in sight."}>
      ${blocks.map(
        (block) => html`<${Block} text=${text} block=${block} stretches=${stretches.get(block)}
          selected=${touches(block) ? selected : null} />`,
      )}
    </div>
  </div>`;
}
