// Families in a list, and the corrections that a person can make to one.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { amend, go, link } from "../address.js";
import { getAll, send, within } from "../api.js";
import { dateLabel } from "../dates.js";
import { counted, languageList, moment, nameOf, opening, percent, siglum } from "../wording.js";
import { Field, Form } from "./forms.js";
import { Button, Loaded, More, Writing, useLoad, usePages } from "./loading.js";
import { Facts } from "./type.js";

export const FORMS = { "": "Show", hide: "Hide", only: "Show only these" };
const ACTIONS = {
  split: "Make a new family of the ticked copies",
  move: "Move the ticked copies to another family",
  merge: "Merge the whole family into another",
};
const MOSTLY = 0.8;
const RELATED_AT_ONCE = 5;

/** How widely, how long and at what length a family was printed. */
export function reach({ documents, series, days, length, form, edited, languages }) {
  return [
    counted(documents, "document"),
    series > 0 && counted(series, "series", "series"),
    days > 0 && `over ${counted(days, "day")}`,
    languages.length > 1 && `in ${languageList(languages)}`,
    form && "a recurring form",
    edited && "corrected by hand",
    `up to ${counted(length, "character")}`,
  ];
}

/** Nothing for a copy that has most of the text. */
export function partOf({ part }) {
  return part && part.end - part.start < MOSTLY && `part: ${percent(part.start)} to ${percent(part.end)} of the text`;
}

export function familyEntry(family) {
  const [first] = family.passages;
  const origin = first.date ? `first in ${nameOf(first)}` : nameOf(first);
  return html`<li>
    <span class="count">${counted(family.size, "copy", "copies")}</span>
    <div>
      <a class="incipit" dir="auto" href=${link("family", { id: family.id })}>${opening(family.text, 190)}</a>
      <${Facts} of=${[...reach(family), origin, dateLabel(first.date), `no. ${family.id}`]} />
    </div>
  </li>`;
}

export function RelatedFamilies({ collection, family }) {
  const fields = { related_to: family.id, copies: 1, page_size: RELATED_AT_ONCE };
  const pages = usePages(within(collection, "families"), "families", fields, [family.related]);
  return html`<h2>Families that share some of its text</h2>
    <${Loaded} result=${pages}>
      ${({ families }) => html`<ol class="entries families">${families.map(familyEntry)}</ol><${More} pages=${pages} />`}
    <//>`;
}

function Edits({ collection, family, show }) {
  const load = (signal) => getAll(within(collection, "family-edits"), "edits", { family: family.id }, signal);
  const result = useLoad(load, [collection, family.id, family.size]);
  const entry = ({ id, kind, source, target, copies, created }) => {
    const undo = async () => {
      await send("DELETE", within(collection, `family-edits/${id}`));
      show(family.id);
    };
    return html`<li>
      ${counted(copies.length, "copy", "copies")} from <a href=${link("family", { id: source })}>family ${source}</a> to${" "}
      <a href=${link("family", { id: target })}>family ${target}</a>${" "}
      <${Writing}><${Button} act=${undo}>Undo the ${kind}<//><//>
      <${Facts} of=${[moment(created), `edit ${id}`]} />
    </li>`;
  };
  return html`<${Loaded} result=${result}>
    ${(edits) => edits.length > 0 && html`<ol class="entries" aria-label="Corrections so far">${edits.map(entry)}</ol>`}
  <//>`;
}

/** `reload` reads the family again. */
export function FamilyEdits({ collection, family, reload }) {
  const [action, setAction] = useState("split");
  const show = (id) => {
    if (id !== family.id) return go(link("family", { id }));
    amend({ columns: null });
    reload();
  };
  const act = async ({ into, ...ticked }) => {
    const copies = family.passages.filter((_, place) => ticked[`copy${place}`]);
    if (action !== "merge" && !copies.length) throw new Error("Tick at least one copy.");
    const body = {
      ...(action !== "split" && { into: String(into) }),
      ...(action !== "merge" && { documents: copies.map((copy) => copy.document), starts: copies.map((copy) => copy.start) }),
    };
    const edit = await send("POST", within(collection, `families/${family.id}/${action}`), body);
    show(edit.kind === "merge" ? edit.target : family.id);
  };
  const choice = (copy, place) =>
    html`<li key=${JSON.stringify([family.id, copy.document, copy.start])}>
      <label class="switch">
        <input type="checkbox" name="copy${place}" />
        <span><span class="siglum">${siglum(place)}</span> <bdi>${nameOf(copy)}</bdi> <${Facts} of=${[opening(copy.text, 80)]} /></span>
      </label>
    </li>`;
  return html`<${Writing}>
      <h2>Correct this family</h2>
      <${Form} act=${act} submit="Correct it" done="Done. Every later run keeps this.">
        <div class="row">
          <${Field} label="Correction" options=${ACTIONS} value=${action} onChange=${(event) => setAction(event.target.value)} />
          ${action !== "split" && html`<${Field} label="The other family’s number" name="into" type="number" min="1" required />`}
        </div>
        ${action !== "merge" && html`<ul class="choices" aria-label="Copies to take out">${family.passages.map(choice)}</ul>`}
      <//>
    <//>
    <${Edits} collection=${collection} family=${family} show=${show} />`;
}
