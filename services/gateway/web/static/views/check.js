// Checking deposits, and the checks that were kept.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { changed, go, goAfter, link, withQuery } from "../address.js";
import { download, formOf, get, getDocument, send, within } from "../api.js";
import { CheckReport, VERDICTS } from "../parts/check-report.js";
import { Delete } from "../parts/dialog.js";
import { DropZone } from "../parts/drop.js";
import { Field, Filters, Form, Switch } from "../parts/forms.js";
import { Button, Loaded, More, useLoad, usePages } from "../parts/loading.js";
import { Notes, Table, Title } from "../parts/type.js";
import { counted, moment, percent } from "../wording.js";

// Checks that are not kept, by the names in their addresses. They last until the tab is reloaded.
const results = new Map();
// Each holds whole texts.
const MOST_RESULTS = 20;

// Nothing was found in what could not be read, which is not the same as 0%.
const sharedOf = ({ verdict, coverage }) => (verdict === "unreadable" ? "–" : percent(coverage));

/** `body` is sent again to keep the checks, or for their file. */
async function checked(collection, body, signal) {
  const { reports } = await send("POST", within(collection, "check/report"), body, signal);
  return { body, reports };
}

function Unkept({ collection, query, result: { body, reports } }) {
  const several = reports.length > 1;
  const keep = () =>
    goAfter(async () => {
      const { checks } = await send("POST", within(collection, "kept-checks"), body);
      return link("check", { id: checks[several ? query.place : 0]?.id });
    });
  const actions = html`<div class="row">
    <${Button} act=${() => download(within(collection, "check/report.html"), {}, body)}>
      ${several ? "Download all reports" : "Download the report"}
    <//>
    <${Button} act=${keep}>${several ? "Keep all these checks" : "Keep this check"}<//>
    <small>A kept check stores the text. It has a lasting address, and its sources can be dismissed.</small>
  </div>`;
  const report = reports[several ? query.place : 0];
  if (report) {
    return html`<${CheckReport} key=${query.place} report=${report} query=${query}>
      ${several && html`<p><a class="note" href=${changed({ place: null })}>← All ${reports.length} reports</a></p>`}
      ${actions}
    <//>`;
  }
  const row = ({ check }, place) => html`<tr>
    <td><a href=${changed({ place })}><bdi class="name">${check.id}</bdi></a></td>
    <td>${VERDICTS[check.verdict]}</td>
    <td class="broad"><small>${check.reasons.join(" ")}</small></td>
    <td class="figure">${sharedOf(check)}</td>
  </tr>`;
  return html`<${Title}>${counted(reports.length, "report")}<//>
    <${Table} label="Reports" columns=${["Deposit", "Verdict", "Why"]} figures=${["Shared"]}>${reports.map(row)}<//>
    <div class="form">${actions}</div>`;
}

function Stored({ collection, query }) {
  const load = async (signal) => {
    const path = within(collection, "documents");
    const { id, text, metadata } = await getDocument(collection, query.document, signal);
    // An id such as `..` cannot stand in a path. Its report then has no page numbers.
    const paged = /^\.\.?$/.test(id) ? {} : await get(`${path}/${encodeURIComponent(id)}`, { layout: true }, signal);
    return checked(collection, { documents: [{ id, text, metadata, layout: paged.layout }], exclude_self: true }, signal);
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
  const check = (body) =>
    goAfter(async () => {
      const name = Math.random().toString(36).slice(2);
      results.set(name, await checked(collection, body));
      if (results.size > MOST_RESULTS) results.delete(results.keys().next().value);
      return link("check", { result: name });
    });
  return html`<div class="column">
    <${Title}>Check a deposit<//>
    <p class="lede">See what new texts share with this collection. They are stored only if you keep their checks.</p>
    <${Notes} of=${[query.result && "This address is of a text that was not kept. Drop it here again."]} />
    <${DropZone} label="Drop files here" hint="In any format. Each gets its own report."
      onFiles=${(files) => check(formOf({ files, pages }))} />
    <${Switch} label="The files are the pages of one text" checked=${pages} onChange=${() => setPages(!pages)} />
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
