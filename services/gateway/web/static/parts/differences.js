// Where the two sides of a match differ. A match may be a whole book, so only what is in sight is
// compared, a section at a time.

import { useMemo, useState } from "preact/hooks";
import { range } from "d3-array";
import { covers, lengthOf } from "../text.js";
import { columnsFor, toneOf } from "./links.js";
import { useLoad } from "./loading.js";
import { PART_LENGTH, moved, piecesFrom, sharedSpans } from "./partner.js";

// Sections are compared with this much of their neighbours, so that no word is cut in two.
const MARGIN = 200;
const SECTION = PART_LENGTH - 2 * MARGIN;
// In milliseconds. What a reader scrolls past faster than this is not compared.
const PAUSE = 120;

/** The columns of words that start in a section of one side, with places in the whole texts. */
async function columnsIn(match, texts, side, section) {
  const start = match[side].start + section * SECTION;
  const own = { start, end: start + SECTION };
  const pieces = lengthOf(match[side]) > SECTION ? await piecesFrom(match, texts, side, start - MARGIN) : [match];
  const ofPiece = async (piece) => {
    const placed = (column, at) => column[at] && moved(column[at], piece[at]);
    const columns = (await columnsFor(piece, texts)).map((one) => ({ ...one, a: placed(one, "a"), b: placed(one, "b") }));
    // Words that this side lacks go with the word before them.
    let reached = piece[side].start;
    return columns.filter((column) => covers(own, (reached = column[side]?.start ?? reached)));
  };
  return (await Promise.all(pieces.map(ofPiece))).flat();
}

/**
 * After `lookAt(side, span)`, `spans` has the differing words of each side around there, and `links`
 * the words that answer to each other.
 */
export function useDifferences(match, texts) {
  const place = JSON.stringify([match?.a, match?.b]);
  const compared = useMemo(() => new Map(), [place]);
  const [sight, setSight] = useState({});
  const lookAt = (side, { start, end }) => {
    if (!match) return;
    const sectionAt = (offset) => Math.floor((offset - match[side].start) / SECTION);
    const first = Math.max(0, sectionAt(start - SECTION / 2));
    const last = sectionAt(Math.min(end + SECTION / 2, match[side].end - 1));
    const next = { place, side, sections: range(first, last + 1) };
    setSight((now) => (JSON.stringify(now) === JSON.stringify(next) ? now : next));
  };
  const section = (number) => {
    const name = `${sight.side}${number}`;
    const forget = (error) => {
      compared.delete(name);
      throw error;
    };
    if (!compared.has(name)) compared.set(name, columnsIn(match, texts, sight.side, number).catch(forget));
    return compared.get(name);
  };
  const load = async (signal) => {
    if (sight.place !== place) return undefined;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    signal.throwIfAborted();
    return { place, columns: (await Promise.all(sight.sections.map(section))).flat() };
  };
  const { data, busy, error } = useLoad(load, [place, sight]);
  const found = useMemo(() => {
    const columns = data?.place === place ? data.columns : [];
    const on = (side) => {
      const shared = columns.length ? sharedSpans(match, side) : [];
      return columns
        .filter((column) => column[side] && toneOf(column) && shared.some((span) => covers(span, column[side].start)))
        .map((column) => ({ ...column[side], tone: toneOf(column), rank: 0 }));
    };
    return { spans: { a: on("a"), b: on("b") }, links: columns.filter(({ a, b, transposed }) => a && b && !transposed) };
  }, [data, place]);
  return { ...found, busy, error, lookAt };
}
