// Choosing a table's columns, with its first rows in sight.

import { html } from "htm/preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { greatest, sum } from "d3-array";
import { upload } from "../api.js";
import { Field } from "./forms.js";
import { Loaded, useLoad } from "./loading.js";
import { Table } from "./type.js";

export const fileIdentity = (file) => [file.name, file.size, file.lastModified].join();

function Choice({ columns, rows }) {
  const called = (name) => columns.find((column) => column.toLowerCase() === name);
  const longest = greatest(columns.keys(), (place) => sum(rows, (row) => row[place]?.length));
  const [chosen, setChosen] = useState({
    text_column: called("text") ?? columns[longest],
    id_column: called("id") ?? "",
    date_column: called("date") ?? "",
    series_column: called("series") ?? "",
  });
  const menu = (label, name, usual, without) => {
    // The server takes a column of the usual name unless it is given another.
    const none = without && !called(usual) ? [["", without]] : [];
    return html`<${Field} label=${label} name=${name} value=${chosen[name]}
      options=${[...none, ...columns.map((column) => [column, column])]}
      onChange=${(event) => setChosen({ ...chosen, [name]: event.target.value })} />`;
  };
  const cell = (text, place) =>
    html`<td dir="auto" class=${columns[place] === chosen.text_column ? "chosen" : null}>${text}</td>`;
  return html`<div class="row">
      ${menu("Texts", "text_column")} ${menu("Ids", "id_column", "id", "Row numbers")}
      ${menu("Dates", "date_column", "date", "None")}
      ${menu("Series", "series_column", "series", "None")}
    </div>
    <div class="preview">
      <${Table} label="The first rows" columns=${columns}>
        ${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}
      <//>
    </div>`;
}

/** Key it by `fileIdentity`, so that another file starts afresh. `onShown` gets the form once it has the columns. */
export function Columns({ file, onShown }) {
  const [sheet, setSheet] = useState("");
  const preview = useLoad(() => upload("read/columns", { files: file, sheet }), [sheet]);
  const [sheets, setSheets] = useState([]);
  if (preview.data && preview.data.sheets.length > sheets.length) setSheets(preview.data.sheets);
  const fieldset = useRef(null);
  useEffect(() => void (preview.busy || onShown?.(fieldset.current.form)), [preview.busy]);
  return html`<fieldset ref=${fieldset}>
    <legend>Columns</legend>
    ${sheets.length > 1 &&
    html`<${Field} label="Sheet" name="sheet" value=${sheet || preview.data?.sheet}
      options=${sheets.map((name) => [name, name])}
      onChange=${(event) => setSheet(event.target.value)} />`}
    <${Loaded} result=${preview}>
      ${({ columns, rows }) =>
        columns.length
          ? html`<${Choice} key=${columns.join()} columns=${columns} rows=${rows} />`
          : html`<p class="note">This file has no columns to choose from.</p>`}
    <//>
  </fieldset>`;
}
