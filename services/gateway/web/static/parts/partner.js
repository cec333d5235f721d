// Within a long match, find the part of the other text that answers to a given place.

import { least, sort } from "d3-array";
import { address } from "../address.js";
import { sendTexts } from "../api.js";
import { covers, lengthOf, nearestIn } from "../text.js";

// A match of up to this many characters is taken whole.
export const PART_LENGTH = 2400;
// How far the two sides of a match may drift apart, as a share of its length.
const DRIFT = 0.03;
// A linked word within this many characters tells where a place's partner is.
const LINE = 80;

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
  return { ...match, a: match.b, b: match.a, parts, a_language: match.b_language, b_language: match.a_language };
}

/** A span of a piece of a text, as a span of the whole. */
export const moved = (span, piece) => ({ start: piece.start + span.start, end: piece.start + span.end });

/** The place on the other side that answers to `offset`: by the nearest of `links`, or else in proportion. */
export function partnerOf(match, side, offset, links = []) {
  const [own, others] = [side, otherSide(side)].map((one) => sharedSpans(match, one));
  const parts = own.map((span, place) => ({ [side]: span, [otherSide(side)]: others[place] }));
  const distance = (pair) => Math.abs(nearestIn(pair[side], offset) - offset);
  const word = least(links, distance);
  const pair = word && distance(word) <= LINE ? word : (least(parts, distance) ?? match);
  const share = (nearestIn(pair[side], offset) - pair[side].start) / lengthOf(pair[side]);
  const other = pair[otherSide(side)];
  return other.start + Math.floor(share * lengthOf(other));
}

/** A part of one side that starts near `offset`, and as much of the other as lies within `reach` of its partner. */
function partAt(match, side, offset, reach) {
  const start = Math.max(match[side].start, Math.min(offset, match[side].end - PART_LENGTH));
  const middle = partnerOf(match, side, start + PART_LENGTH / 2);
  return {
    [side]: { start, end: Math.min(start + PART_LENGTH, match[side].end) },
    [otherSide(side)]: around(match[otherSide(side)], middle, reach),
  };
}

/** The matches in the part that starts near `offset`, the best first. None lies within a better one. */
export async function piecesFrom(match, texts, side, offset) {
  const part = partAt(match, side, offset, PART_LENGTH + DRIFT * lengthOf(match[otherSide(side)]));
  const [a, b] = ["a", "b"].map((one) => texts[one].slice(part[one].start, part[one].end));
  const { matches } = await sendTexts("compare", address.value.query.collection, { a, b });
  const ranked = sort(matches, (one) => -lengthOf(one[side]) * one.similarity);
  const isOwn = ({ [side]: span }, rank) =>
    !ranked.slice(0, rank).some((better) => covers(better[side], (span.start + span.end) / 2));
  // A match's ends may reach past what it shares, to where the part was cut.
  const shared = (one, at) => {
    const spans = sharedSpans(one, at);
    return moved({ start: spans[0].start, end: spans.at(-1).end }, part[at]);
  };
  return ranked.filter(isOwn).map((one) => ({ a: shared(one, "a"), b: shared(one, "b") }));
}

/** The best of those, or else an estimate. */
export async function partFrom(match, texts, side, offset) {
  const [best] = await piecesFrom(match, texts, side, offset);
  return best ?? partAt(match, side, offset, PART_LENGTH / 2);
}
