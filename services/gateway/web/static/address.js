// Addresses have the form #/view?name=value. The part after # never reaches a server or its logs.

import { Observed } from "./observed.js";

function read() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  return { view: view || "start", query: Object.fromEntries(new URLSearchParams(query)) };
}

const visits = new Map();

/** What belongs to this step of the browser's history, such as how far it was read. Back finds it again. */
export function remembered() {
  if (!history.state) history.replaceState(Math.random(), "");
  if (!visits.has(history.state)) visits.set(history.state, {});
  return visits.get(history.state);
}

export const address = new Observed(read());
addEventListener("hashchange", () => address.set(read()));

/** Names and values as pairs. A list repeats its name, and blank values are left out. */
export function pairsOf(fields) {
  return Object.entries(fields)
    .flatMap(([name, value]) => [value].flat().map((one) => [name, one]))
    .filter(([, value]) => value !== undefined && value !== null && value !== "");
}

export function withQuery(path, fields = {}) {
  const query = String(new URLSearchParams(pairsOf(fields)));
  return query ? `${path}?${query}` : path;
}

/** The address of a view, in the present collection unless `fields` names another or null. */
export function link(view, fields = {}) {
  return withQuery(`#/${view}`, { collection: address.value.query.collection, ...fields });
}

/** The present address with some fields changed. */
export function changed(fields) {
  return link(address.value.view, { ...address.value.query, ...fields });
}

export function go(to) {
  location.hash = to;
}

/** Go where `work` ends, unless the reader has gone elsewhere in the meantime. */
export async function goAfter(work) {
  const from = location.hash;
  const to = await work();
  if (location.hash === from) go(to);
}

/** Change the address without adding a step to the history. */
export function amend(fields) {
  history.replaceState(history.state, "", changed(fields));
  address.set(read());
}

export function picked(query, names) {
  return Object.fromEntries(names.map((name) => [name, query[name]]));
}
