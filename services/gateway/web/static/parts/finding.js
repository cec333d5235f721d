// What `find` has stored for a collection, and the form that runs it.

import { html } from "htm/preact";
import { get, send, within } from "../api.js";
import { CONTROLS } from "../controls.js";
import { counted, number } from "../wording.js";
import { Control, Form, MeaningControls, Switch } from "./forms.js";
import { endedJobs, follow } from "./jobs.js";
import { Loaded, Writing, useLoad } from "./loading.js";
import { Notes } from "./type.js";

function FindForm({ collection, options }) {
  // Options that only the API can set, such as boilerplate, stay as they were.
  const { preset, min_length, within_series, repeats, within_days, translations, meaning, ...kept } = options ?? {};
  const find = async (chosen) =>
    follow(await send("POST", within(collection, "find"), { ...kept, ...chosen }));
  const presets = Object.entries(CONTROLS.preset.options).sort(([one], [other]) => (other === preset) - (one === preset));
  return html`<${Form} act=${find} submit="Find reuse" working="Finding…">
    <div class="row">
      <${Control} name="preset" options=${presets} />
      <${Control} name="min_length" min="1" placeholder="auto"
        defaultValue=${min_length} />
      <${Control} name="within_days" min="0" placeholder="any"
        defaultValue=${within_days} />
    </div>
    <${Control} name="within_series" defaultChecked=${within_series} />
    <${Control} name="repeats" defaultChecked=${repeats} />
    <${MeaningControls} collection=${collection} last=${{ translations, meaning }} />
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
        <${Writing} otherwise="Ask someone who may write to find reuse."><${FindForm} collection=${collection} /><//>`;
    }
    const stale = pending > 0 && `${counted(pending, "document has", "documents have")} changed since.`;
    return html`<p class="lede">
        ${counted(summary.families, "family", "families")} of passages, from${" "}
        ${counted(summary.matches, "match", "matches")} among ${number(summary.matched_documents)} of${" "}
        ${counted(summary.documents, "document")}. ${stale}
      </p>
      <${Notes} of=${summary.notes} />
      <${Writing}>
        <details class="options" open=${pending > 0 || !summary.families}>
          <summary>Find again</summary>
          <${FindForm} collection=${collection} options=${options} />
        </details>
      <//>
      ${summary.families > 0 && children(last_run)}`;
  };
  return html`<${Loaded} result=${state}>${content}<//>`;
}
