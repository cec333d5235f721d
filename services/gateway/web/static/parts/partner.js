// Within a long match, find the part of the other text that answers to a given place.

import { greatest } from "d3-array";
import { address } from "../address.js";
import { sendTexts } from "../api.js";
import { lengthOf } from "../text.js";

// A match of up to this many characters is taken whole.
export const PART_LENGTH = 2400;
// How far the two sides of a match may drift apart, as a share of its length.
const DRIFT = 0.03;

export const otherSide = (side) => (side === "a" ? "b" : "a");

function around(span, middle, reach) {
  const start = Math.max(span.start, Math.round(middle - reach));
  return { ...span, start, end: Math.min(span.end, Math.round(middle + reach)) };
}

/** The spans of one side of a match that the other side shares. */
export const sharedSpans = (match, side) =>
  match.parts.map((part) => ({ start: part[`${side}_start`], end: part[`${side}_end`] }));

/** The match, with its sides the other way round. */
export function turned(match) {
  const parts = match.parts.map(({ a_start, a_end, b_start, b_end }) => ({
    a_start: b_start, a_end: b_end, b_start: a_start, b_end: a_end,
  }));
  return { ...match, a: match.b, b: match.a, parts };
}

/** The place on the other side that is as far through the match. */
export function proportional(match, side, offset) {
  const other = match[otherSide(side)];
  const share = (offset - match[side].start) / lengthOf(match[side]);
  return other.start + Math.floor(share * lengthOf(other));
}

/** A match of about `length` characters that starts near `offset`, inside the given one. */
export async function partFrom(match, texts, side, offset, length = PART_LENGTH) {
  const other = otherSide(side);
  const start = Math.max(match[side].start, Math.min(offset, match[side].end - length));
  const here = { ...match[side], start, end: Math.min(start + length, match[side].end) };
  const middle = proportional(match, side, start + length / 2);
  const there = around(match[other], middle, PART_LENGTH + DRIFT * lengthOf(match[other]));
  const { matches } = await sendTexts("compare", address.value.query.collection, {
    a: texts[side].slice(here.start, here.end),
    b: texts[other].slice(there.start, there.end),
  });
  const best = greatest(matches, (one) => lengthOf(one.a) * one.similarity);
  if (!best) return { ...match, [side]: here, [other]: around(match[other], middle, length / 2) };
  const moved = (span, by) => ({ ...by, start: by.start + span.start, end: by.start + span.end });
  return { ...match, [side]: moved(best.a, here), [other]: moved(best.b, there) };
}
