// The settings of a clustering, as fields of a form.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { Field, Switch } from "./forms.js";

const METHODS = { "average-link": "Average link (needs no tuning)", corpusclues: "CorpusClues", meaning: "By meaning, in any language (slow)" };
const UNITS = { text: "Whole texts", line: "Lines", sentence: "Sentences", paragraph: "Paragraphs" };
const MEASURES = { jaccard: "Shared shingles", edit: "Edit distance" };
const PROFILES = {
  "": "Case, accents, punctuation, old spelling",
  plain: "Case, accents, punctuation",
  ocr: "All those, and OCR confusions",
};

export function ClusterOptions() {
  const [method, setMethod] = useState("average-link");
  const isPaper = method === "corpusclues";
  const isByMeaning = method === "meaning";
  const letters = isPaper
    ? html`<div class="row" key="switches">
        <${Switch} name="keep_case" label="Keep case" />
        <${Switch} name="keep_diacritics" label="Keep diacritics" />
        <${Switch} name="keep_punctuation" label="Keep punctuation" />
      </div>`
    : html`<div class="row" key="menus">
        <${Field} label="Overlook" name="profile" options=${PROFILES} />
        <${Field} label="Similarity by" name="measure" options=${MEASURES} />
      </div>`;
  return html`<div class="row">
      <${Field} label="Method" name=${isByMeaning ? "" : "method"} options=${METHODS} value=${method}
        onChange=${(event) => setMethod(event.target.value)} />
      <${Field} label="Cluster" name="unit" options=${UNITS} />
      <${Field} label="Shingle size" name="shingle" type="number" min="1" max="32" disabled=${isByMeaning}
        placeholder=${isPaper ? "4" : "auto"} />
      <${Field} label="Threshold" name="threshold" type="number" min="0.01" max="1" step="any"
        placeholder=${isPaper ? "0.2" : "auto"} />
    </div>
    ${isByMeaning ? html`<input type="checkbox" name="meaning" checked hidden />` : letters}`;
}
