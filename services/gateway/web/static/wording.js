// Numbers, times and names as the page writes them.

import { SOFT_HYPHEN, mended } from "./text.js";

const NUMBERS = new Intl.NumberFormat("en");
const MOMENTS = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });
const LISTS = new Intl.ListFormat("en-GB");

export const number = (value) => NUMBERS.format(value);
export const moment = (iso) => MOMENTS.format(new Date(iso));
export const nameOf = (one) => one.title || (one.document ?? one.id);
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** Only all is 100%, and only nothing is 0%. */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return `${Math.min(Math.round(share * 100), share < 1 ? 99 : 100)}%`;
}

/** A document's language may be any text, but only a tag helps the browser to choose glyphs. */
export const languageTag = (language) => (/^[a-z]{2,3}(-\w+)*$/.test(language ?? "") ? language : null);

export const languageName = (tag) => (languageTag(tag) && tag !== "und" ? LANGUAGES.of(tag) : "an unknown language");
export const languageList = (tags) => LISTS.format(tags.map(languageName));

/** What a match is, if it was found by meaning. */
export function rendering({ by, a_language, b_language }) {
  if (by !== "meaning") return null;
  return a_language === b_language ? `reworded in ${languageName(a_language)}` : `translated between ${languageList([a_language, b_language])}`;
}

/** The start of a text, about as wide as `width` Latin letters. */
export function opening(text, width) {
  const most = /^.{0,9}[\p{sc=Han}\p{sc=Hiragana}\p{sc=Hangul}]/su.test(text) ? width >> 1 : width;
  const letters = Array.from(mended(text.slice(0, 4 * most)).replaceAll(SOFT_HYPHEN, "").replace(/\s+/g, " ").trim());
  if (letters.length <= most) return letters.join("");
  return `${letters.slice(0, most).join("").replace(/[\s,;:.]+\S{0,15}$/u, "")}…`;
}

/** A, B, … Z, A2, B2, …, as an edition names its witnesses. */
export function siglum(place) {
  const round = Math.floor(place / 26);
  return String.fromCharCode(65 + (place % 26)) + (round ? round + 1 : "");
}
