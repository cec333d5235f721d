// Forms. Their fields have the names that the API gives them.

import { html } from "htm/preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, changed, go, pairsOf } from "../address.js";
import { download, get, within } from "../api.js";
import { CONTROLS } from "../controls.js";
import { Button, Problem, askedAgain, useAction, useLoad } from "./loading.js";

/** What is filled in. A ticked box is true, one that was unticked is false, and a number is a number. */
function valuesOf(form) {
  const valueOf = (field) => {
    if (field.type === "checkbox") return field.checked || (field.defaultChecked ? false : null);
    if (field.type === "file") return field.files[0];
    return field.type === "number" && field.value ? Number(field.value) : field.value;
  };
  const fields = [...form.elements].filter((field) => field.name && !field.disabled);
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

export const filledIn = (form) => Object.fromEntries(pairsOf(valuesOf(form)));

export function Control({ name, ...attributes }) {
  const control = CONTROLS[name];
  return html`<${control.options || control.type ? Field : Switch} name=${name} ...${control} ...${attributes} />`;
}

/** The boxes for translations and meaning. They begin ticked if `last` or the collection has them on. */
export function MeaningControls({ collection, last }) {
  const { data, busy } = useLoad((signal) => get(within(collection), {}, signal), []);
  const control = (name) => html`<${Control} name=${name} defaultChecked=${Boolean(last?.[name] || data?.[name])} />`;
  return html`<div class="row" aria-busy=${busy}>${["translations", "meaning"].map(control)}</div>`;
}

/**
 * A form that calls `act` with what is filled in. Where an error advises an option that it lacks,
 * it gains that control; `trouble` is such an error from elsewhere.
 */
export function Form({ act, submit, working = "Working…", done, trouble, children, ...attributes }) {
  const action = useAction(act);
  const form = useRef(null);
  const [gained, setGained] = useState([]);
  useLayoutEffect(() => {
    const advised = new Set([action.error, trouble].flatMap((error) => error?.advised ?? []));
    const lacking = [...advised].filter((name) => !form.current.elements[name]);
    if (lacking.length) setGained([...gained, ...lacking]);
  }, [action.error, trouble]);
  const onSubmit = (event) => {
    event.preventDefault();
    action.run(filledIn(event.currentTarget));
  };
  return html`<form class="form" ref=${form} onSubmit=${onSubmit} ...${attributes}>
    ${children}
    ${gained.map((name) => html`<${Control} key=${name} name=${name} />`)}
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
    const wanted = changed({ ...resets, ...valuesOf(form.current) });
    if (wanted === changed({})) askedAgain.set(askedAgain.value + 1);
    else go(wanted);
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

/** It offers the collection's series as the reader types. */
export function SeriesField({ label = "Series", name = "series" }) {
  const { collection } = address.value.query;
  const { data } = useLoad((signal) => get(within(collection, "series-counts"), {}, signal), []);
  const list = useId();
  return html`<${Field} label=${label} name=${name} size="14" list=${list} />
    <datalist id=${list}>${data?.series.map(({ series }) => html`<option value=${series} />`)}</datalist>`;
}

export function DocumentFilters() {
  return html`
    <${SeriesField} />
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
