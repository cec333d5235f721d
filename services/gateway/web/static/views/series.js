// Which series share most, and which way the copying ran.

import { html } from "htm/preact";
import { max } from "d3-array";
import { changed, link, picked } from "../address.js";
import { get, within } from "../api.js";
import { Arcs } from "../parts/arcs.js";
import { FORMS } from "../parts/families.js";
import { Found } from "../parts/finding.js";
import { DOCUMENT_FILTERS, DocumentFilters, Field, Filters } from "../parts/forms.js";
import { Loaded, useLoad } from "../parts/loading.js";
import { Notes, Share, Table, Title } from "../parts/type.js";
import { number } from "../wording.js";

const PAIRS_DRAWN = 40;
const MOST_PAIRS = 10000;

/** A series is often a code, and then its title says more. */
const nameOf = (series, title) => (title && !title.includes(series) ? title : series);

/** The pair as it is shown, with the series that was more often the source first. */
function lenderFirst({ a, b, a_title, b_title, a_to_b, b_to_a }) {
  const ends = [{ name: nameOf(a, a_title), lent: a_to_b }, { name: nameOf(b, b_title), lent: b_to_a }];
  return a_to_b >= b_to_a ? ends : ends.reverse();
}

function Network({ pairs, most, filters }) {
  const drawn = pairs.slice(0, PAIRS_DRAWN);
  const names = new Map(drawn.flatMap(({ a, b, a_title, b_title }) => [[a, nameOf(a, a_title)], [b, nameOf(b, b_title)]]));
  const nodes = Array.from(names, ([id, name]) => ({ id, name, href: link("families", { ...filters, series: id }) }));
  const edges = drawn.map(({ a, b, families }) => ({ source: a, target: b, strength: families / most }));
  return html`<figure>
    <${Arcs} nodes=${nodes} edges=${edges} label="The pairs of series, as in the table" />
    <figcaption>The more families two series share, the heavier their arc.${" "}
      ${pairs.length > PAIRS_DRAWN && `The first ${PAIRS_DRAWN} pairs are drawn. `}In the table, an arrow
      runs from the series that was more often the source.</figcaption>
  </figure>`;
}

function Pairs({ collection, query, run }) {
  const fields = picked(query, ["min_length", "within_days", "forms", ...DOCUMENT_FILTERS]);
  const asked = { ...fields, limit: query.all ? MOST_PAIRS : null };
  const result = useLoad((signal) => get(within(collection, "series-pairs"), asked, signal), [asked, run]);
  const content = ({ pairs, total }) => {
    if (!pairs.length) {
      return html`<p>No two series share a family. Only documents that were added with a series count here.</p>`;
    }
    const most = max(pairs, (pair) => pair.families);
    const row = (pair) => {
      const [first, second] = lenderFirst(pair);
      const listed = link("families", { ...fields, series: pair.a, other_series: pair.b });
      return html`<tr>
        <td><a href=${listed}><bdi>${first.name}</bdi> ${first.lent > second.lent ? "→" : "↔"} <bdi>${second.name}</bdi></a></td>
        <td class="figure"><${Share} value=${pair.families / most} label=${number(pair.families)} /></td>
        <td class="figure">${number(first.lent)}</td>
        <td class="figure">${number(second.lent)}</td>
      </tr>`;
    };
    return html`${pairs.length < total &&
      html`<p class="note">
        These are the first ${number(pairs.length)} of ${number(total)} pairs.${" "}
        ${!query.all && html`<a href=${changed({ all: 1 })}>Show ${total > MOST_PAIRS ? number(MOST_PAIRS) : "all"}.</a>`}
      </p>`}
      <${Notes} of=${[DOCUMENT_FILTERS.some((name) => query[name]) && "In each family that is counted, one of the two has a copy that passes the filters."]} />
      <div class="halves">
        <${Table} label="Pairs of series" columns=${["Series"]} figures=${["Families shared", "Copies →", "Copies ←"]}>
          ${pairs.map(row)}
        <//>
        <${Network} pairs=${pairs} most=${most} filters=${fields} />
      </div>`;
  };
  return html`<${Filters} query=${query} label="Filter the series">
      <div class="row">
        <${DocumentFilters} /><${Field} label="Fewest characters" name="min_length" type="number" min="1" />
        <${Field} label="Most days apart" name="within_days" type="number" min="0" />
        <${Field} label="Recurring forms" name="forms" options=${FORMS} />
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
