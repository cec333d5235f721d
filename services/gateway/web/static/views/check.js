// Checking deposits, and the checks that were kept.

import { html } from "htm/preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changed, go, goAfter, link, withQuery } from "../address.js";
import { download, formOf, get, getDocument, getLayout, send, within } from "../api.js";
import { advisedIn, withoutFlags } from "../controls.js";
import { CheckReport, VERDICTS } from "../parts/check-report.js";
import { Delete } from "../parts/dialog.js";
import { DropZone } from "../parts/drop.js";
import { Control, Field, Filters, Form, MeaningControls, Switch, filledIn } from "../parts/forms.js";
import { Button, Loaded, More, Writing, useLoad, usePages } from "../parts/loading.js";
import { Notes, Table, Title } from "../parts/type.js";
import { counted, moment, percent } from "../wording.js";

// Checks that are not kept, by the names in their addresses. They last until the tab is reloaded.
const results = new Map();
// Each holds whole texts.
const MOST_RESULTS = 20;

// Nothing was found in what could not be read, which is not the same as 0%.
const sharedOf = ({ verdict, coverage }) => (verdict === "unreadable" ? "–" : percent(coverage));

const OPTIONS_OF_FILES = ["encoding", "ocr"];
const OF_MEANING = ["translations", "meaning"];

/** `given` has the deposits, as `files` or `documents`. `body` is sent again to keep the checks, or for their file. */
async function checked(collection, given, options = {}, signal = undefined) {
  const fields = { ...given, ...options };
  const body = given.files ? formOf(fields) : fields;
  const { reports } = await send("POST", within(collection, "check/report"), body, signal);
  return { given, options, body, reports };
}

function checkAndShow(collection, given, options) {
  return goAfter(async () => {
    const name = Math.random().toString(36).slice(2);
    results.set(name, await checked(collection, given, options));
    if (results.size > MOST_RESULTS) results.delete(results.keys().next().value);
    return link("check", { result: name });
  });
}

function Options({ collection, names, last }) {
  const control = (name) =>
    html`<${Control} name=${name} ...${name === "copies" && { min: 1, placeholder: 50 }} />`;
  return html`<div class="row">${names.filter((name) => !OF_MEANING.includes(name)).map(control)}</div>
    <${MeaningControls} collection=${collection} last=${last} />`;
}

/** It stands open, with the controls that are advised, if a check says that another option would help. */
function Again({ collection, result: { given, options }, checks }) {
  const advised = advisedIn(checks.flatMap((check) => [...check.reasons, check.note]).join(" "));
  const names = new Set([...(given.files ? OPTIONS_OF_FILES : []), "copies", ...Object.keys(options), ...advised]);
  const isWanted = advised.length > 0 || checks.some((check) => check.verdict === "unreadable");
  const details = useRef(null);
  useLayoutEffect(() => {
    const { elements } = details.current.querySelector("form");
    for (const [name, value] of Object.entries(options)) elements[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }, []);
  return html`<details class="options" open=${isWanted} ref=${details}>
    <summary>Check again with other options</summary>
    <${Form} act=${(chosen) => checkAndShow(collection, given, chosen)} submit="Check again" working="Checking…">
      <${Options} collection=${collection} names=${[...names]} last=${options} />
    <//>
  </details>`;
}

function Unkept({ collection, query, result }) {
  const { body, reports } = result;
  const several = reports.length > 1;
  const keep = () =>
    goAfter(async () => {
      const { checks } = await send("POST", within(collection, "kept-checks"), body);
      return link("check", { id: checks[several ? query.place : 0]?.id });
    });
  const report = reports[several ? query.place : 0];
  const actions = html`<div class="row">
      <${Button} act=${() => download(within(collection, "check/report.html"), {}, body)}>
        ${several ? "Download all reports" : "Download the report"}
      <//>
      <${Writing}>
        <${Button} act=${keep}>${several ? "Keep all these checks" : "Keep this check"}<//>
        <small>A kept check stores the text. It has a lasting address, and its sources can be dismissed.</small>
      <//>
    </div>
    <${Again} collection=${collection} result=${result} checks=${(report ? [report] : reports).map(({ check }) => check)} />`;
  if (report) {
    return html`<${CheckReport} key=${query.place} report=${report} query=${query}>
      ${several && html`<p><a class="note" href=${changed({ place: null })}>← All ${reports.length} reports</a></p>`}
      ${actions}
    <//>`;
  }
  const row = ({ check }, place) => html`<tr>
    <td><a href=${changed({ place })}><bdi class="name">${check.id}</bdi></a></td>
    <td>${VERDICTS[check.verdict]}</td>
    <td class="broad"><small>${withoutFlags(check.reasons.join(" "))}</small></td>
    <td class="figure">${sharedOf(check)}</td>
  </tr>`;
  return html`<${Title}>${counted(reports.length, "report")}<//>
    <${Table} label="Reports" columns=${["Deposit", "Verdict", "Why"]} figures=${["Shared"]}>${reports.map(row)}<//>
    <div class="form">${actions}</div>`;
}

function Stored({ collection, query }) {
  const load = async (signal) => {
    const { id, text, metadata } = await getDocument(collection, query.document, signal);
    const layout = await getLayout(collection, id, signal);
    return checked(collection, { documents: [{ id, text, metadata, layout }], exclude_self: true }, {}, signal);
  };
  return html`<${Loaded} result=${useLoad(load, [])}>
    ${(result) => html`<${Unkept} collection=${collection} query=${query} result=${result} />`}
  <//>`;
}

function Kept({ collection, query }) {
  const path = within(collection, `kept-checks/${encodeURIComponent(query.id)}`);
  const result = useLoad((signal) => get(path, {}, signal), []);
  const dismissals = `${path}/dismissals`;
  const review = async (sent) => {
    await sent;
    const report = await get(path);
    result.update(() => report);
  };
  const remove = async () => {
    await send("DELETE", path);
    go(link("check"));
  };
  return html`<${Loaded} result=${result}>
    ${(report) => html`<${CheckReport} report=${report} query=${query}
      onDismiss=${(fields) => review(send("POST", dismissals, fields))}
      onRestore=${(fields) => review(send("DELETE", withQuery(dismissals, fields)))}>
      <div class="row">
        <${Button} act=${() => download(`${path}/report.html`)}>Download the report<//>
        <${Delete} what="check" act=${remove}>The deposit’s text and the notes go with it.<//>
        <small>Kept on ${moment(report.created)}.</small>
      </div>
    <//>`}
  <//>`;
}

function KeptList({ collection, query }) {
  const pages = usePages(within(collection, "kept-checks"), "checks", { verdict: query.verdict });
  if (!query.verdict && !pages.error && !pages.data?.checks.length) return null;
  const row = (one) => html`<tr>
    <td><a href=${link("check", { id: one.id })}><bdi class="name">${one.deposit}</bdi></a></td>
    <td>${VERDICTS[one.verdict]}</td>
    <td>${moment(one.created)}</td>
    <td class="figure">${sharedOf(one)}</td>
    <td class="figure">${one.dismissals}</td>
  </tr>`;
  return html`<h2>Kept checks</h2>
    <${Filters} query=${query} label="Kept checks">
      <${Field} label="Verdict" name="verdict" options=${{ "": "Any", ...VERDICTS }} />
    <//>
    <${Loaded} result=${pages}>
      ${({ checks }) =>
        checks.length
          ? html`<${Table} label="List of kept checks" columns=${["Deposit", "Verdict", "Checked"]} figures=${["Shared", "Dismissals"]}>
                ${checks.map(row)}
              <//>
              <${More} pages=${pages} />`
          : html`<p class="note">None has this verdict.</p>`}
    <//>`;
}

function Start({ collection, query }) {
  const [pages, setPages] = useState(false);
  const optionsForm = useRef(null);
  const check = (given) => checkAndShow(collection, given, filledIn(optionsForm.current));
  return html`<div class="column">
    <${Title}>Check a deposit<//>
    <p class="lede">See what new texts share with this collection. They are stored only if you keep their checks.</p>
    <${Notes} of=${[query.result && "This address is of a text that was not kept. Drop it here again."]} />
    <${DropZone} label="Drop files here" hint="In any format. Each gets its own report."
      onFiles=${(files) => check({ files, pages })} />
    <${Switch} label="The files are the pages of one text" checked=${pages} onChange=${() => setPages(!pages)} />
    <details class="options">
      <summary>Options</summary>
      <form class="form" ref=${optionsForm} onSubmit=${(event) => event.preventDefault()}>
        <${Options} collection=${collection} names=${[...OPTIONS_OF_FILES, "copies"]} />
      </form>
    </details>
    <${Form} act=${({ text }) => check({ documents: [{ id: "Pasted text", text }] })} submit="Check" working="Checking…">
      <label class="field wide">Or paste the text<textarea name="text" rows="6" dir="auto" required /></label>
    <//>
    <${KeptList} collection=${collection} query=${query} />
  </div>`;
}

export default function Check(given) {
  const { query } = given;
  if (query.id) return html`<${Kept} ...${given} />`;
  if (query.document) return html`<${Stored} key=${query.document} ...${given} />`;
  if (!results.has(query.result)) return html`<${Start} ...${given} />`;
  return html`<${Unkept} key=${query.result} result=${results.get(query.result)} ...${given} />`;
}
