// A family's copies in time, a row for each series, with an arrow from each source.
// A date that spans many days is a bar, with the copy at its middle.

import { html } from "htm/preact";
import { extent, groupSort, groups, mean } from "d3-array";
import { scaleUtc } from "d3-scale";
import { utcFormat } from "d3-time-format";
import { utcDay, utcMonth, utcYear } from "d3-time";
import { dateLabel, daysOf, yearOfTime } from "../dates.js";
import { counted, nameOf } from "../wording.js";
import { useWidth } from "./width.js";

const MAX_ROWS = 24;
const ROW = 30;
const AXIS = 26;
const MARGIN = 28;
const DOT = 5;
const TICK_SPACING = 100;
const HALF_A_DAY = 12 * 3600 * 1000;

function tickLabel(date) {
  if (utcYear(date) >= date) return yearOfTime(date);
  return `${utcFormat(utcMonth(date) >= date ? "%b" : "%-d %b")(date)} ${yearOfTime(date)}`;
}

/** Whole days, and at least one. */
function ticksOf(scale, most) {
  const [from, to] = scale.domain();
  const days = utcDay.count(from, to) <= 2 * most && utcDay.range(from, to, Math.ceil(utcDay.count(from, to) / most));
  return days || scale.ticks(most);
}

/** The title that a series' copies share, if they do. */
function rowLabel(copies) {
  const [{ series, title }] = copies;
  return (copies.every((copy) => copy.title === title) && title) || series || nameOf(copies[0]);
}

export const isDated = (copy) => daysOf(copy.date) !== null;

export function Timeline({ copies, onPick }) {
  const [frame, width] = useWidth();
  const dated = copies.filter(isDated);
  const rowName = (copy) => copy.series ?? copy.document;
  const busiest = groupSort(dated, (some) => -some.length, rowName).slice(0, MAX_ROWS);
  const names = [...new Set(dated.map(rowName))];
  const rows = names.filter((name) => busiest.includes(name));
  const rowOf = (copy) => (rows.includes(rowName(copy)) ? rows.indexOf(rowName(copy)) : rows.length);
  const titles = rows.map((name) => rowLabel(dated.filter((copy) => rowName(copy) === name)));
  const labels = names.length > rows.length ? [...titles, `${names.length - rows.length} more series`] : titles;
  const [first, last] = extent(dated.flatMap((copy) => daysOf(copy.date)));
  const room = Math.max((last - first) / 25, HALF_A_DAY);
  const scale = scaleUtc([first - room, last + room], [MARGIN, width - MARGIN]);
  const at = (copy) => [scale(mean(daysOf(copy.date))), (rowOf(copy) + 0.5) * ROW];
  const bottom = labels.length * ROW;

  const tick = (date) => html`<g class="tick" transform="translate(${scale(date)} 0)">
    <line y2=${bottom} /><text y=${bottom + 18}>${tickLabel(date)}</text>
  </g>`;
  const bar = (copy) => {
    const [[x1, x2], [, y]] = [daysOf(copy.date).map(scale), at(copy)];
    return x2 - x1 > 2 * DOT ? html`<line class="interval" x1=${x1} x2=${x2} y1=${y} y2=${y} />` : null;
  };
  const arrow = (copy) => {
    const source = copies[copy.source];
    if (!source || !isDated(source)) return null;
    const [[x1, y1], [x2, y2]] = [at(source), at(copy)];
    const bend = Math.max(0, Math.min(x2 - x1 - 3 * DOT, ROW / 2));
    const down = `V${y2 - Math.sign(y2 - y1) * bend}Q${x1} ${y2} ${x1 + bend} ${y2}H${x2}`;
    const along = `Q${(x1 + x2) / 2} ${y1 - ROW * 0.7} ${x2} ${y2}`;
    const way = y1 === y2 ? along : bend ? down : `L${x2} ${y2}`;
    return html`<path class="descent" d="M${x1} ${y1}${way}" marker-end="url(#arrowhead)" />`;
  };
  const dot = ([, [copy, ...others]]) => {
    const [cx, cy] = at(copy);
    const more = others.length > 0 && `, and ${counted(others.length, "more copy", "more copies")}`;
    return html`<circle cx=${cx} cy=${cy} r=${DOT} class=${copy.source == null ? "origin" : null}
        onClick=${() => onPick(copy)}><title>${nameOf(copy)}, ${dateLabel(copy.date)}${more}</title></circle>
      ${more && html`<text class="tally" x=${cx + DOT + 3} y=${cy - DOT}>${others.length + 1}</text>`}`;
  };
  const together = groups(dated, (copy) => at(copy).join());
  return html`<div class="timeline" role="img" aria-label="The copies in time, as in the table below">
    <div>${labels.map((label) => html`<p title=${label} style=${{ lineHeight: `${ROW}px` }}><bdi>${label}</bdi></p>`)}</div>
    <div ref=${frame}>
      <svg width=${width} height=${bottom + AXIS}>
        <marker id="arrowhead" viewBox="0 0 8 8" refX=${8 + DOT + 1} refY="4" orient="auto"
          markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse"><path d="M0 1L8 4L0 7z" /></marker>
        ${ticksOf(scale, Math.max(3, width / TICK_SPACING)).map(tick)}${dated.map(bar)}${dated.map(arrow)}${together.map(dot)}
      </svg>
    </div>
  </div>`;
}
