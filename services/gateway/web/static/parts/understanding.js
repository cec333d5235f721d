// What the server makes of dropped files, before any is stored.

import { html } from "htm/preact";
import { formOf, send, upload } from "../api.js";
import { dateLabel } from "../dates.js";
import { counted, number, opening } from "../wording.js";
import { fileIdentity } from "./columns.js";
import { Problem, useLoad } from "./loading.js";
import { Notes, Table } from "./type.js";

// With more tables than this, the tables are the corpus.
const MOST_TABLES = 8;
const DETAILS = /^(date|year|series|title|language|place|author)$/i;

export const isTable = (file) => /\.(csv|tsv|xlsx?|ods|parquet|jsonl?|ndjson)(\.gz)?$/i.test(file.name);

/** Whether a table is about other files. Alone, it must name files or hold nothing but details. */
async function isMetadata(table, isBesideTexts) {
  const { columns, rows, id_column } = await upload("read/columns", { files: table }).catch(() => ({}));
  if (!id_column || columns.some((column) => column.toLowerCase() === "text")) return false;
  const namesFiles = rows.every((row) => /\.\p{L}\w{1,4}$/u.test(row[columns.indexOf(id_column)]));
  return isBesideTexts || namesFiles || columns.every((column) => column === id_column || DETAILS.test(column));
}

/** The files with texts, and the table that describes them or the texts that are already there. */
export async function sorted(dropped, areTextsThere) {
  const tables = dropped.filter(isTable);
  for (const table of tables.length <= MOST_TABLES ? tables : []) {
    if (await isMetadata(table, areTextsThere || dropped.length > tables.length)) {
      return { files: dropped.filter((file) => file !== table), metadata: table };
    }
  }
  return { files: dropped };
}

/** OCR takes too long to be done twice, so there is no preview of it. */
export function useUnderstanding(fields) {
  const { files, metadata, ...options } = fields || {};
  const isWanted = fields && !fields.ocr;
  const load = async (signal) => (isWanted ? send("POST", "read/preview", formOf(fields), signal) : null);
  return useLoad(load, [isWanted, options, metadata && fileIdentity(metadata)]);
}

export function Understood({ result: { data, error, busy } }) {
  if (busy) return html`<p class="note waiting" aria-busy="true">Reading…</p>`;
  if (!data) return html`<${Problem} error=${error} />`;
  const { documents, characters, dated, first, reading } = data;
  const row = (one) =>
    html`<tr>${[one.id, dateLabel(one.date), one.series, opening(one.opening, 60)].map((cell) => html`<td dir="auto">${cell}</td>`)}</tr>`;
  return html`<div class="preview">
    <p role="status">
      This would add ${counted(documents, "document")} of ${counted(characters, "character")}, ${dated ? number(dated) : "none"} with a date.
    </p>
    <${Notes} of=${reading?.notes ?? []} />
    <${Table} label="The first documents" columns=${["Id", "Date", "Series", "Begins"]}>${first.map(row)}<//>
  </div>`;
}
