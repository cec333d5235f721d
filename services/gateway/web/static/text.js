// The API counts code points, and JavaScript counts UTF-16 units. This is where the two meet.

import { bisectLeft } from "d3-array";

const BEYOND_BMP = /[\u{10000}-\u{10ffff}]/gu;

export class Text {
  #units;
  #points;

  constructor(string) {
    this.string = string;
    this.#units = Array.from(string.matchAll(BEYOND_BMP), (found) => found.index);
    this.#points = this.#units.map((unit, before) => unit - before);
    this.length = string.length - this.#units.length;
  }

  unitAt(point) {
    return point + bisectLeft(this.#points, point);
  }

  pointAt(unit) {
    return unit - bisectLeft(this.#units, unit);
  }

  slice(start, end = this.length) {
    return this.string.slice(this.unitAt(start), this.unitAt(end));
  }
}

/** Cut a text at the ends of all spans and at `cuts`. Each stretch lists the spans over it. */
export function stretchesOf(length, spans, cuts = []) {
  const waiting = spans.toSorted((one, other) => other.start - one.start);
  const ends = spans.flatMap((span) => [span.start, span.end]);
  const edges = [...new Set([0, length, ...cuts, ...ends])].sort((one, other) => one - other);
  let open = [];
  return edges.slice(1).map((end, place) => {
    const start = edges[place];
    const begun = [];
    while (waiting.length && waiting.at(-1).start <= start) begun.push(waiting.pop());
    open = [...open, ...begun].filter((span) => span.end > start);
    return { start, end, spans: open };
  });
}

export const SOFT_HYPHEN = "\u00ad";
const BROKEN_WORD = /(?<!\p{L})(\p{L}+)[-¬⸗=\u00ad\u2010]\n(?=(\p{Ll}+))/gu;

/**
 * Join the words that line ends break, where `isJoined(place)` holds for the line's end. A compound
 * that has its hyphen elsewhere keeps it. Each character stands for one, so offsets hold.
 */
export function mended(string, isJoined = () => true) {
  let compounds;
  return string.replace(BROKEN_WORD, (whole, start, rest, place) => {
    if (!isJoined(place + whole.length - 1)) return whole;
    compounds ??= new Set(string.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu));
    return start + (compounds.has(`${start}-${rest}`.toLowerCase()) ? "-\u200b" : SOFT_HYPHEN.repeat(2));
  });
}

/** As the browser would set it. */
export function directionOf(string) {
  const probe = Object.assign(document.createElement("bdi"), { textContent: string });
  return probe.matches(":dir(rtl)") ? "rtl" : "ltr";
}

export const covers = (span, offset) => span.start <= offset && offset < span.end;
export const nearestIn = (span, offset) => Math.min(Math.max(offset, span.start), span.end - 1);
export const lengthOf = (span) => span.end - span.start;
