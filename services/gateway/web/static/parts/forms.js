// Forms. Their fields have the names that the API gives them.

import { html } from "htm/preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { changed, go, pairsOf } from "../address.js";
import { download } from "../api.js";
import { Button, Problem, useAction } from "./loading.js";

/** What is filled in. A ticked box is true, and a number is a number. */
function valuesOf(form) {
  const valueOf = (field) => {
    if (field.type === "checkbox") return field.checked || null;
    if (field.type === "file") return field.files[0];
    return field.type === "number" && field.value ? Number(field.value) : field.value;
  };
  const fields = [...form.elements].filter((field) => field.name && !field.disabled);
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

/** A form that calls `act` with what is filled in. */
export function Form({ act, submit, working = "Working…", done, children, ...attributes }) {
  const action = useAction(act);
  const onSubmit = (event) => {
    event.preventDefault();
    action.run(Object.fromEntries(pairsOf(valuesOf(event.currentTarget))));
  };
  return html`<form class="form" onSubmit=${onSubmit} ...${attributes}>
    ${children}
    <div class="row">
      <button class="primary" aria-disabled=${action.busy}>${submit}</button>
      <span class="note" role="status">${action.busy ? working : action.isDone && done}</span>
    </div>
    <${Problem} error=${action.error} />
  </form>`;
}

/** A form whose fields are part of the address. `resets` are fields that a change makes stale. */
export function Filters({ query, label, resets = {}, children }) {
  const form = useRef(null);
  const shown = useRef({});
  useLayoutEffect(() => {
    for (const field of form.current.querySelectorAll("[name]")) {
      const value = query[field.name];
      if (value === shown.current[field.name]) continue;
      field.value = value ?? "";
      if (value) field.closest("details")?.setAttribute("open", "");
    }
    shown.current = query;
  }, [query]);
  const onSubmit = (event) => {
    event.preventDefault();
    go(changed({ ...resets, ...valuesOf(form.current) }));
  };
  const onChange = (event) => event.target.matches("select") && form.current.requestSubmit();
  return html`<form class="filters" role="search" aria-label=${label} ref=${form}
    onSubmit=${onSubmit} onChange=${onChange}>${children}</form>`;
}

/** An input, or with `options` ({value: label} or pairs) a menu. */
export function Field({ label, hint, options, wide, ...attributes }) {
  const id = useId();
  const own = { id, "aria-describedby": hint && `${id}-hint`, ...attributes };
  const choices = Array.isArray(options) ? options : Object.entries(options ?? {});
  return html`<div class="field ${wide ? "wide" : ""}">
    <label for=${id}>${label}</label>
    ${options
      ? html`<select ...${own}>
          ${choices.map(([value, text]) => html`<option value=${value}>${text}</option>`)}
        </select>`
      : html`<input dir=${attributes.type === "number" ? null : "auto"} autocomplete="off" ...${own} />`}
    ${hint && html`<small id="${id}-hint">${hint}</small>`}
  </div>`;
}

export function Switch({ label, ...attributes }) {
  return html`<label class="switch"><input type="checkbox" ...${attributes} />${label}</label>`;
}

export const DOCUMENT_FILTERS = ["series", "language", "date_from", "date_to"];

export function DocumentFilters() {
  return html`
    <${Field} label="Series" name="series" size="14" />
    <${Field} label="From" name="date_from" size="9" placeholder="year or date" />
    <${Field} label="To" name="date_to" size="9" placeholder="year or date" />
    <${Field} label="Language" name="language" size="6" />
  `;
}

export const TABLE_FORMATS = { csv: "CSV", xlsx: "Excel", jsonl: "JSON Lines", graphml: "GraphML" };

export function Download({ path, query, formats, children, ...attributes }) {
  const [format, setFormat] = useState(Object.keys(formats)[0]);
  return html`<div class="row download">
    <${Field} label="Format" options=${formats} value=${format}
      onChange=${(event) => setFormat(event.target.value)} />
    <${Button} act=${() => download(path, { ...query, format })} ...${attributes}>${children}<//>
  </div>`;
}
