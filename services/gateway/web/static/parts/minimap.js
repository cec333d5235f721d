// A strip that shows where a text's marked spans lie, and which part of it is in sight.

import { html } from "htm/preact";
import { useMemo } from "preact/hooks";
import { group, least } from "d3-array";
import { lengthOf, nearestIn } from "../text.js";

const MAP_WIDTH = 1000;
// A short passage in a long book would be too thin to see or to hit.
const THINNEST_MARK = 2;

export function Minimap({ length, spans, selected, onPlace, sight }) {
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
    const place = Math.floor((isMirrored ? 1 - share : share) * length);
    const near = least(spans.map((span) => nearestIn(span, place)), (offset) => Math.abs(offset - place));
    const reach = (2 * THINNEST_MARK * length) / MAP_WIDTH;
    onPlace(Math.abs(near - place) <= reach ? near : place);
  };
  return html`<div class="minimap" aria-hidden="true" onClick=${onClick}>
    <svg viewBox="0 0 ${MAP_WIDTH} 1" preserveAspectRatio="none">
      ${layers}${selected && html`<path class="selected" d=${outline([selected])} />`}
    </svg>
    <span class="sight" ref=${sight} />
  </div>`;
}
