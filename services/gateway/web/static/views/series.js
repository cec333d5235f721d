// Which series share most, and which way the copying ran.

import { html } from "htm/preact";
import { useMemo } from "preact/hooks";
import { max, rollups, sum } from "d3-array";
import { go, link, picked } from "../address.js";
import { get, within } from "../api.js";
import { Found } from "../parts/finding.js";
import { DOCUMENT_FILTERS, DocumentFilters, Field, Filters } from "../parts/forms.js";
import { Graph } from "../parts/graph.js";
import { Loaded, useLoad } from "../parts/loading.js";
import { Share, Table, Title } from "../parts/type.js";
import { number, opening } from "../wording.js";

const PAIRS_DRAWN = 40;

function lenderFirst(pair) {
  const { a, b, a_to_b, b_to_a } = pair;
  return a_to_b >= b_to_a ? pair : { ...pair, a: b, b: a, a_to_b: b_to_a, b_to_a: a_to_b };
}

function Network({ pairs, most }) {
  const drawn = pairs.slice(0, PAIRS_DRAWN);
  const nodes = useMemo(() => {
    const ends = drawn.flatMap(({ a, b, families }) => [[a, families], [b, families]]);
    const totals = rollups(ends, (some) => sum(some, ([, count]) => count), ([name]) => name);
    const largest = max(totals, ([, total]) => total);
    return totals.map(([id, total]) => (
      { id, title: id, caption: opening(id, 22), strength: 1, radius: 3 + 8 * Math.sqrt(total / largest) }
    ));
  }, [pairs]);
  const edges = drawn.map(({ a, b, families }) => ({ source: a, target: b, strength: families / most }));
  return html`<figure>
    <${Graph} nodes=${nodes} edges=${edges} spacing=${70} tallest=${440} label="The pairs of series, as in the table"
      onPick=${(series) => go(link("families", { series }))} />
    <figcaption>The more families two series share, the heavier their line. In the table, an arrow
      runs from the series that was more often the likeliest source.</figcaption>
  </figure>`;
}

function Pairs({ collection, query, run }) {
  const fields = picked(query, ["min_length", ...DOCUMENT_FILTERS]);
  const result = useLoad((signal) => get(within(collection, "series-pairs"), fields, signal), [fields, run]);
  const content = ({ pairs }) => {
    if (!pairs.length) {
      return html`<p>No two series share a family. Only documents that were added with a series count here.</p>`;
    }
    const most = max(pairs, (pair) => pair.families);
    const row = ({ a, b, families, a_to_b, b_to_a }) => html`<tr>
      <td><a href=${link("families", { ...fields, series: a, other_series: b })}><bdi>${a}</bdi> ${a_to_b > b_to_a ? "→" : "↔"} <bdi>${b}</bdi></a></td>
      <td class="figure"><${Share} value=${families / most} label=${number(families)} /></td>
      <td class="figure">${number(a_to_b)}</td>
      <td class="figure">${number(b_to_a)}</td>
    </tr>`;
    return html`<div class="halves">
      <${Table} label="Pairs of series" columns=${["Series"]} figures=${["Families shared", "Copies →", "Copies ←"]}>
        ${pairs.map(lenderFirst).map(row)}
      <//>
      <${Network} pairs=${pairs} most=${most} />
    </div>`;
  };
  return html`<${Filters} query=${query} label="Filter the series">
      <div class="row">
        <${DocumentFilters} /><${Field} label="Fewest characters" name="min_length" type="number" min="1" />
        <button>Apply</button>
      </div>
    <//>
    <${Loaded} result=${result}>${content}<//>`;
}

export default function Series({ collection, query }) {
  return html`<${Title} class="run-in">Series<//>
    <${Found} collection=${collection}>
      ${(run) => html`<${Pairs} collection=${collection} query=${query} run=${run} />`}
    <//>`;
}
