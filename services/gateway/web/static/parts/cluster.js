// One cluster: its graph, and its members with their differences from the most central.

import { html } from "htm/preact";
import { useMemo, useState } from "preact/hooks";
import { sum } from "d3-array";
import { link } from "../address.js";
import { get, within } from "../api.js";
import { years } from "../dates.js";
import { counted, number, opening, percent } from "../wording.js";
import { Graph } from "./graph.js";
import { Loaded, More, useLoad } from "./loading.js";
import { Facts, Marked, Notes, Share } from "./type.js";

// More nodes than this make a graph that shows nothing, and take a second to lay out.
const MAX_NODES = 200;
const FIELDS_SHOWN = 4;
// A member may be a whole book. The rest is a click away, side by side.
const CHARACTERS_SHOWN = 1500;
// A text that differs in this share of itself, as a translation does, gains nothing by marks.
const ALL_DIFFERENT = 0.85;

function Member({ member, central, place, isSelected }) {
  const shown = Array.from(member.text.slice(0, 2 * CHARACTERS_SHOWN)).slice(0, CHARACTERS_SHOWN);
  const text = shown.join("");
  const isUnlike = sum(member.differences, (one) => one.b_end - one.b_start) > ALL_DIFFERENT * Array.from(member.text).length;
  const spans = member.differences
    .filter((one) => !isUnlike && one.b_start <= shown.length)
    .map((one) => ({ start: one.b_start, end: Math.min(one.b_end, shown.length) }));
  const values = Object.values(member.metadata).filter((value) => typeof value !== "object");
  const href =
    isUnlike || member.document === central.document
      ? link("document", { id: member.document, start: member.start, end: member.end })
      : link("compare", { a: member.document, b: central.document, at: member.start });
  const facts = [html`<a href=${href}>${member.id}</a>`, ...values.slice(0, FIELDS_SHOWN)];
  if (values.length > FIELDS_SHOWN) facts.push(`and ${number(values.length - FIELDS_SHOWN)} more`);
  return html`<li id="member-${place}" class=${isSelected ? "selected" : null}>
    <span class="siglum">${place + 1}</span>
    <div dir="auto">
      <p class="quoted"><${Marked} text=${text} spans=${spans} />${text !== member.text && "…"}</p>
      <${Facts} of=${[...facts, member === central && "the most central"]} />
    </div>
    <${Share} value=${member.certainty} />
  </li>`;
}

function Members({ cluster, edges }) {
  const [selected, setSelected] = useState(null);
  const { members, spread } = cluster;
  const nodes = useMemo(
    () =>
      members.slice(0, MAX_NODES).map((member, place) => ({
        id: member.id,
        label: place + 1,
        radius: member.id === cluster.representative ? 13 : 9,
        strength: member.certainty,
        title: `${member.id}, certainty ${percent(member.certainty)}\n${opening(member.text, 120)}`,
      })),
    [members],
  );
  const onPick = (id) => {
    setSelected(id);
    const place = members.findIndex((member) => member.id === id);
    document.getElementById(`member-${place}`).scrollIntoView({ block: "nearest" });
  };
  const central = members.find((member) => member.id === cluster.representative) ?? members[0];
  const varied = spread.fields
    .filter((field) => field.distinct < cluster.size)
    .map(({ name, values, distinct }) => {
      const listed = values.map((one) => `${one.value} (${one.count})`).join(", ");
      return `${name}: ${listed}${distinct > values.length ? ` and ${number(distinct - values.length)} more` : ""}`;
    });
  const facts = [counted(cluster.size, "text"), `certainty ${percent(cluster.certainty)}`];
  return html`<${Facts} of=${[...facts, years([spread.first_date, spread.last_date]), ...varied]} />
    <figure>
      <${Graph} nodes=${nodes} selected=${selected} onPick=${onPick} tallest=${Math.min(400, 170 + 3 * nodes.length)}
        edges=${edges.map((edge) => ({ ...edge, strength: edge.similarity }))}
        label="The texts of the cluster, as in the list below" />
      <figcaption>
        ${cluster.size > nodes.length && `Only ${number(nodes.length)} of its ${counted(cluster.size, "text")} are drawn. `}
        Like texts lie close, and deeper colour is more certain. Below, words that differ from the most
        central text are marked, unless nearly all do, and each bar is a text’s certainty.
      </figcaption>
    </figure>
    <ol class="members">
      ${members.map(
        (member, place) =>
          html`<${Member} member=${member} central=${central} place=${place} isSelected=${member.id === selected} />`,
      )}
    </ol>
    <${Notes} of=${[cluster.size > members.length && `Showing the ${number(members.length)} most certain of ${counted(cluster.size, "text")}.`]} />`;
}

export function Cluster({ collection, job, id }) {
  const path = within(collection, `clusters/${encodeURIComponent(id)}`);
  const result = useLoad((signal) => get(path, { job }, signal), [path, job]);
  const more = async () => {
    const { cluster, edges, next_page_token } = result.data;
    const page = await get(path, { job, page_token: next_page_token });
    const members = [...cluster.members, ...page.cluster.members];
    result.update(() => ({ ...page, cluster: { ...cluster, members }, edges: [...edges, ...page.edges] }));
  };
  return html`<${Loaded} result=${result}>
    ${(data) => html`<${Members} ...${data} /><${More} pages=${{ data, more }} />`}
  <//>`;
}
