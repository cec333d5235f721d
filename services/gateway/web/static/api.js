// Calls to the REST API. Paths are relative, so the page also works under a proxy's prefix.

import { pairsOf, withQuery } from "./address.js";
import { Observed } from "./observed.js";
import { advisedIn, withoutFlags } from "./controls.js";

const KEY_ITEM = "pecia.key";
const MAX_PAGE_SIZE = 1000;

/** The key is kept for this tab alone. */
export const key = new Observed(sessionStorage.getItem(KEY_ITEM));
/** While the server wants a key: why it refused one, and what to call once there is another. */
export const keyWanted = new Observed(null);

export const mayWrite = new Observed(true);

export async function learnAccess() {
  // If the server is down, the view says so.
  const { scope } = await get("access").catch(() => ({}));
  mayWrite.set(scope !== "read");
}

export function setKey(value) {
  if (value) sessionStorage.setItem(KEY_ITEM, value);
  else sessionStorage.removeItem(KEY_ITEM);
  key.set(value);
  keyWanted.value?.resolve();
  keyWanted.set(null);
}

function askForKey(refused) {
  if (!keyWanted.value) keyWanted.set({ refused, ...Promise.withResolvers() });
  return keyWanted.value.promise;
}

async function respond(method, path, { query, body, signal } = {}) {
  const sentKey = key.value;
  const isJson = body && !(body instanceof FormData);
  const headers = {
    ...(sentKey && { Authorization: `Bearer ${sentKey}` }),
    ...(isJson && { "Content-Type": "application/json" }),
  };
  const request = { method, headers, signal, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(withQuery(`v1/${path}`, query), request).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error("The server did not answer. Check that it is running, then try again.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  if (response.status === 401) {
    if (key.value === sentKey) await askForKey(sentKey && problem.detail);
    return respond(method, path, { query, body, signal });
  }
  const { status } = response;
  throw Object.assign(errorOf(problem, `The server answered with status ${status}.`), { status });
}

/** `advised` names the controls that would help. */
export function errorOf({ detail, field }, otherwise) {
  const message = detail ?? otherwise;
  return Object.assign(new Error(withoutFlags(message)), { field, advised: advisedIn(message) });
}

export async function get(path, query, signal) {
  return (await respond("GET", path, { query, signal })).json();
}

export async function getFile(path, query, signal) {
  return (await respond("GET", path, { query, signal })).blob();
}

export async function send(method, path, body, signal) {
  return (await respond(method, path, { body, signal })).json();
}

/** The items on every page of a list. */
export async function getAll(path, field, query, signal) {
  const items = [];
  let page_token = "";
  do {
    const page = await get(path, { ...query, page_size: MAX_PAGE_SIZE, page_token }, signal);
    items.push(...page[field]);
    page_token = page.next_page_token;
  } while (page_token);
  return items;
}

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of pairsOf(fields)) form.append(name, value);
  return form;
}

/** Post fields, of which some are files. */
export const upload = (path, fields) => send("POST", path, formOf(fields));

/** A link cannot carry the key, so the file is fetched and then handed to the browser. */
export async function download(path, query, body) {
  const response = await respond(body ? "POST" : "GET", path, { query, body });
  const [, name] = /filename\*=UTF-8''(.*)/.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  addEventListener("hashchange", () => URL.revokeObjectURL(href), { once: true });
}

export function within(collection, rest) {
  return [`collections/${encodeURIComponent(collection)}`, rest].filter(Boolean).join("/");
}

/** `compare` or `align`, with the spellings that the collection takes as equal. */
export async function sendTexts(path, collection, texts, signal) {
  const { profile, equivalences } = await get(within(collection), {}, signal);
  return send("POST", path, { ...texts, profile, equivalences }, signal);
}

/** By query, as a browser would take an id such as `..` out of a path. */
export async function getDocument(collection, id, signal) {
  const { documents } = await get(within(collection, "documents"), { id }, signal);
  if (!documents.length) throw new Error(`There is no document “${id ?? ""}” in ${collection}.`);
  return documents[0];
}

/** Only its own path gives a layout, and no browser can ask for one that ends in `.` or `..`. */
export async function getLayout(collection, id, signal) {
  if (/^\.\.?$/.test(id)) return undefined;
  return (await get(within(collection, `documents/${encodeURIComponent(id)}`), { layout: true }, signal)).layout;
}

export async function exampleFile(name) {
  const response = await fetch(`page/examples/${name}`);
  if (!response.ok) throw new Error("This installation of Pecia lacks its examples.");
  return new File([await response.blob()], name);
}

/** `wanted`, with a number after it if a collection already has that name. */
export async function freeName(wanted) {
  const taken = new Set((await getAll("collections", "collections")).map((one) => one.name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  return name;
}
