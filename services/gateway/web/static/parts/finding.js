// What `find` has stored for a collection, and the form that runs it.

import { html } from "htm/preact";
import { get, send, within } from "../api.js";
import { counted, number } from "../wording.js";
import { Field, Form, Switch } from "./forms.js";
import { endedJobs, follow } from "./jobs.js";
import { Loaded, useLoad } from "./loading.js";
import { Notes } from "./type.js";

const PRESETS = {
  general: "Any",
  newspapers: "Newspapers, with poor OCR",
  editions: "Editions of long works",
  quotations: "Short quotations",
  verbatim: "Near-exact copies only",
};

function FindForm({ collection, options, submit }) {
  // Options that only the API can set, such as boilerplate, stay as they were.
  const { preset, min_length, within_series, repeats, within_days, ...kept } = options ?? {};
  const find = async (chosen) =>
    follow(await send("POST", within(collection, "find"), { ...kept, ...chosen }));
  const presets = Object.entries(PRESETS).sort(([one], [other]) => (other === preset) - (one === preset));
  return html`<${Form} act=${find} submit=${submit} working="Finding…">
    <div class="row">
      <${Field} label="Kind of text" name="preset" options=${presets} />
      <${Field} label="Fewest characters" name="min_length" type="number" min="1" placeholder="auto"
        defaultValue=${min_length} />
      <${Field} label="Most days apart" name="within_days" type="number" min="0" placeholder="any"
        defaultValue=${within_days} />
    </div>
    <${Switch} name="within_series" label="Also match documents of one series" defaultChecked=${within_series} />
    <${Switch} name="repeats" label="Also find what a document repeats in itself" defaultChecked=${repeats} />
    <${Switch} name="best_texts" label="Head every family with the text rebuilt from its copies" />
  <//>`;
}

/** Once `find` has run, `children` is called with the time of that run. */
export function Found({ collection, children }) {
  const ended = endedJobs.use();
  const state = useLoad((signal) => get(within(collection, "find"), {}, signal), [ended]);
  const content = ({ summary, options, last_run, pending }) => {
    if (!last_run) {
      return html`<p class="lede">
          A family is all the copies of one passage. Nothing has been looked for in this collection yet.
        </p>
        <${FindForm} collection=${collection} submit="Find reuse" />`;
    }
    const stale = pending > 0 && `${counted(pending, "document has", "documents have")} changed since.`;
    return html`<p class="lede">
        ${counted(summary.families, "family", "families")} of passages, from${" "}
        ${counted(summary.matches, "match", "matches")} among ${number(summary.matched_documents)} of${" "}
        ${counted(summary.documents, "document")}. ${stale}
      </p>
      <${Notes} of=${summary.notes} />
      <details class="options" open=${pending > 0 || !summary.families}>
        <summary>Find again</summary>
        <${FindForm} collection=${collection} options=${options} submit="Find reuse" />
      </details>
      ${summary.families > 0 && children(last_run)}`;
  };
  return html`<${Loaded} result=${state}>${content}<//>`;
}
