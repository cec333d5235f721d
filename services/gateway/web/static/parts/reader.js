// A text of any length under a map of its marked spans.
//
// All of it is in the page, so the browser's own search works. It is cut into blocks, and the
// browser lays out only those in sight.

import { html } from "htm/preact";
import { useImperativeHandle, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { bisector, group, least, pairs } from "d3-array";
import { lengthOf, stretchesOf } from "../text.js";

// About a screenful. A block ends with a line if it can, and else with a word.
const BLOCK = /[^]{1500,6000}?\n|[^]{1500,3000}?\s|[^]{1,3000}/gu;
const LETTERS_IN_A_LINE = 64;
const MAP_WIDTH = 1000;
// A short passage in a long book would be too thin to see.
const THINNEST_MARK = 2;
// Blocks get their true heights only once they are in sight, which moves what was aimed at.
const FRAMES_TO_SETTLE = 3;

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
  }, [stretches, selected]);
}

function Minimap({ length, spans, selected, onPlace, sight }) {
  const outline = (some) =>
    some
      .map((span) => {
        const width = Math.max(THINNEST_MARK, (lengthOf(span) / length) * MAP_WIDTH);
        return `M${(span.start / length) * MAP_WIDTH} 0h${width}v1h${-width}z`;
      })
      .join("");
  const layers = useMemo(() => {
    const backToFront = spans.toSorted((one, other) => other.rank - one.rank);
    const byTone = [...group(backToFront, (span) => span.tone)];
    return byTone.map(([tone, some]) => html`<path class=${tone} d=${outline(some)} />`);
  }, [spans]);
  const onClick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    const isMirrored = getComputedStyle(event.currentTarget).direction === "rtl";
    onPlace(Math.floor((isMirrored ? 1 - share : share) * length));
  };
  return html`<div class="minimap" aria-hidden="true" onClick=${onClick}>
    <svg viewBox="0 0 ${MAP_WIDTH} 1" preserveAspectRatio="none">
      ${layers}${selected && html`<path class="selected" d=${outline([selected])} />`}
    </svg>
    <span class="sight" ref=${sight} />
  </div>`;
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
 * `handle` gets `show(offset, height)`, which scrolls a character to that height.
 */
export function Reader({ text, label, spans, selected, onPick, handle }) {
  const pane = useRef(null);
  const sight = useRef(null);
  const frame = useRef(0);
  const blocks = useMemo(() => blocksOf(text), [text]);
  const blockAt = (offset) => lastFrom(blocks, (block) => block.start, offset);
  const stretches = useMemo(() => {
    const all = stretchesOf(text.length, spans, blocks.map((block) => block.start));
    return group(all, (stretch) => blockAt(stretch.start));
  }, [blocks, spans]);
  const elementOf = (block) => pane.current.children[block.place];
  const unitsInto = (block, offset) => text.unitAt(offset) - text.unitAt(block.start);

  const show = (offset, height = pane.current.clientHeight / 5, frames = FRAMES_TO_SETTLE) => {
    cancelAnimationFrame(frame.current);
    if (!pane.current || !blocks.length) return;
    const block = blockAt(offset);
    const { top } = boxAt(elementOf(block), unitsInto(block, offset));
    pane.current.scrollTop += top - pane.current.getBoundingClientRect().top - height;
    if (frames) frame.current = requestAnimationFrame(() => show(offset, height, frames - 1));
  };
  useImperativeHandle(handle, () => ({ show }));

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

  const pick = (offset, height) => {
    const over = spans.filter((span) => span.start <= offset && offset < span.end);
    if (over.length) onPick?.(foremost(over), offset, height);
  };
  const onClick = ({ target, clientY }) => {
    const selection = getSelection();
    if (!target.matches("mark") || !selection.isCollapsed) return;
    const isInside = selection.anchorNode === target.firstChild;
    const units = isInside ? Math.min(selection.anchorOffset, target.firstChild.length - 1) : 0;
    const top = isInside ? boxAt(target, units).top : clientY;
    const offset = text.pointAt(text.unitAt(Number(target.dataset.start)) + units);
    pick(offset, top - pane.current.getBoundingClientRect().top);
  };
  const onPlace = (place) => {
    const reach = (THINNEST_MARK * 2 * text.length) / MAP_WIDTH;
    const nearestIn = (span) => Math.min(Math.max(place, span.start), span.end - 1);
    const near = least(spans.map(nearestIn), (offset) => Math.abs(offset - place));
    const offset = Math.abs(near - place) <= reach ? near : place;
    show(offset);
    pick(offset);
  };
  const touches = (block) => selected && selected.start < block.end && block.start < selected.end;

  return html`<div class="reader" dir="auto">
    <${Minimap} length=${text.length} spans=${spans} selected=${selected} onPlace=${onPlace} sight=${sight} />
    <div class="text" role="region" aria-label=${label} tabindex="0" ref=${pane}
      onScroll=${markSight} onClick=${onClick}>
      ${blocks.map(
        (block) => html`<${Block} text=${text} block=${block} stretches=${stretches.get(block)}
          selected=${touches(block) ? selected : null} />`,
      )}
    </div>
  </div>`;
}
