// From a table to its clusters: the file, its columns, the settings.

import { html } from "htm/preact";
import { useRef, useState } from "preact/hooks";
import { goAfter, link } from "../address.js";
import { exampleFile, send, within } from "../api.js";
import { NameField, createFrom, suggestedName } from "../parts/adding.js";
import { ClusterOptions } from "../parts/cluster-options.js";
import { Columns, fileIdentity } from "../parts/columns.js";
import { DropZone } from "../parts/drop.js";
import { Form } from "../parts/forms.js";
import { follow, watch } from "../parts/jobs.js";
import { Button, Writing } from "../parts/loading.js";
import { Title } from "../parts/type.js";

export default function TableToCluster() {
  const [{ files, suggested }, setChosen] = useState({ files: [] });
  const stored = useRef(null);
  const onFiles = async (chosen) => setChosen({ files: chosen, suggested: await suggestedName(chosen) });
  const run = async ({ name, sheet, text_column, id_column, date_column, series_column, encoding, date_order, ...options }) => {
    const collection = name.trim();
    const reading = { sheet, text_column, id_column, date_column, series_column, encoding, date_order };
    // After a cancelled run the table is already stored.
    const source = JSON.stringify([collection, fileIdentity(files[0]), reading]);
    if (stored.current !== source) watch(await createFrom(collection, { ...reading, files }));
    stored.current = source;
    await follow(await send("POST", within(collection, "cluster"), options));
    return link("clusters", { collection });
  };
  return html`<div class="column">
    <${Title}>Cluster a table<//>
    <p class="lede">Rows that hold the same text in different spellings are grouped together.</p>
    <${Writing} otherwise="A table must be stored before it is clustered.">
      <${DropZone} single label="Drop a table here" hint="CSV, TSV, Excel, Parquet or JSON Lines, with one text a row."
        files=${files} onFiles=${onFiles} />
      ${files.length
        ? html`<${Form} key=${fileIdentity(files[0])} act=${(fields) => goAfter(() => run(fields))} submit="Cluster" working="Storing and clustering…">
            <${Columns} file=${files[0]} />
            <fieldset><legend>Settings</legend><${ClusterOptions} /></fieldset>
            <${NameField} suggested=${suggested} />
          <//>`
        : html`<${Button} class="plain" act=${async () => onFiles([await exampleFile("verses.csv")])}>
            Use the example table of scribes’ verses
          <//>`}
    <//>
  </div>`;
}
