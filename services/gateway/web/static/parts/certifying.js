// What remains before an edition can be certified as accessible, and its certificate.

import { html } from "htm/preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { link } from "../address.js";
import { get, send } from "../api.js";
import { counted } from "../wording.js";
import { Field, Form, Switch } from "./forms.js";
import { Button, Loaded, Writing, useLoad } from "./loading.js";
import { Facts } from "./type.js";

// For each kind of work: the part of the edition where it is done, and what to call it.
const WORK = {
  words: ["", (count) => `Decide ${counted(count, "doubtful word")}`],
  structure: ["outline", (count) => `Mend or confirm ${counted(count, "doubt")} about structure`],
  headings: ["outline", () => "Mark the headings, or confirm at the first word that there are none"],
  tables: ["outline", (count) => `Mark the header cells of ${counted(count, "table")}, or confirm at the first word that there are none`],
  figures: ["figures", (count) => `Describe ${counted(count, "picture")}`],
  unplaced: ["decisions", (count) => `Take back or make again ${counted(count, "unplaced decision")}`],
  title: ["details", () => "Give the title"],
  language: ["details", () => "Give the language"],
  pages: ["details", () => "Say which witness the page numbers come from"],
};
const menuOf = (...values) => values.map((value) => [value, value]);

export function Certifying({ edition, path }) {
  const address = `${path}/certification`;
  const result = useLoad((signal) => get(address, {}, signal), []);
  const heading = useRef(null);
  const hasActed = useRef(false);
  useLayoutEffect(() => {
    if (hasActed.current) heading.current?.focus();
  }, [result.data]);
  const change = async (method, fields) => {
    await send(method, address, fields);
    hasActed.current = true;
    result.reload();
  };
  const task = ({ kind, count, word }) => {
    const [part, wording] = WORK[kind];
    // The other lists open at their own first entry.
    const place = { word: ["headings", "tables"].includes(kind) ? word : null, show: kind === "structure" ? "doubt" : null };
    return html`<li><a href=${link("edition", { id: edition.id, part, ...place })}>${wording(count)}</a></li>`;
  };
  const certified = ({ certified_by, credential, report, conforms_to, date }) => html`
    <p>The EPUB says that it conforms to ${conforms_to}. Any change to the book ends the certificate.</p>
    <p><${Facts} of=${[`Certified by ${certified_by}`, credential, date, report]} /></p>
    <${Writing}><${Button} act=${() => change("DELETE")}>Withdraw the certificate<//><//>`;
  const form = html`<${Form} act=${(fields) => change("PUT", { ...fields, build: edition.build })} submit="Certify the edition">
    <${Switch} required label="I have checked each of these" />
    <div class="row">
      <${Field} wide required label="Certified by" name="certified_by" />
      <${Field} wide label="Credential" name="credential" />
    </div>
    <div class="row">
      <${Field} wide label="Address of your report" name="report" type="url" />
      <${Field} label="WCAG" name="wcag" options=${menuOf("2.2", "2.1", "2.0")} />
      <${Field} label="Level" name="level" options=${menuOf("AA", "A", "AAA")} />
    </div>
  <//>`;
  const content = ({ certificate, lapsed, remaining, vouches_for }) => html`<div class="column certifying">
    <h2 tabindex="-1" ref=${heading}>${certificate ? "Certified" : remaining.length ? "What remains" : "Ready to be certified"}</h2>
    ${lapsed && html`<p class="notice">The book has changed since it was certified, so the certificate has lapsed.</p>`}
    ${remaining.length > 0 && html`<ul class="entries">${remaining.map(task)}</ul>`}
    ${certificate
      ? certified(certificate)
      : html`<p class="note">Until it is certified, the EPUB can be downloaded but claims no conformance.</p>
          <h2>What only you can check</h2>
          <ul>${vouches_for.map((claim) => html`<li>${claim}</li>`)}</ul>
          ${!remaining.length && html`<${Writing} otherwise="It cannot certify.">${form}<//>`}`}
  </div>`;
  return html`<${Loaded} result=${result}>${content}<//>`;
}
