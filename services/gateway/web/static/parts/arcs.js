// Names in a column, with an arc for each pair. Every name has its own line, however many there are.

import { html } from "htm/preact";
import { useState } from "preact/hooks";
import { max } from "d3-array";
import { useWidth } from "./width.js";

const ROW = 26;
const DOT = 4;

/** Nodes are {id, name, href}. Edges are {source, target, strength}. */
export function Arcs({ nodes, edges, label }) {
  const [frame, width] = useWidth();
  const [pointed, setPointed] = useState(null);
  const heights = new Map(nodes.map(({ id }, place) => [id, (place + 0.5) * ROW]));
  const endsOf = ({ source, target }) => [heights.get(source), heights.get(target)].sort((one, other) => one - other);
  const longest = max(edges.map(endsOf), ([top, bottom]) => bottom - top);
  const flattening = Math.min(1, Math.max(0, width - 4 * DOT) / (longest / 2));
  const arc = (edge) => {
    const [top, bottom] = endsOf(edge);
    const radius = (bottom - top) / 2;
    return html`<path d="M${2 * DOT} ${top}A${radius * flattening} ${radius} 0 0 1 ${2 * DOT} ${bottom}"
      class=${[edge.source, edge.target].includes(pointed) ? "selected" : null} stroke-width=${0.5 + 3 * edge.strength ** 2} />`;
  };
  const name = ({ id, name, href }) => {
    const [point, leave] = [() => setPointed(id), () => setPointed(null)];
    return html`<li style=${{ lineHeight: `${ROW}px` }}>
      <a href=${href} title=${name} onPointerEnter=${point} onFocus=${point} onPointerLeave=${leave} onBlur=${leave}><bdi>${name}</bdi></a>
    </li>`;
  };
  return html`<div class="arcs">
    <ul>${nodes.map(name)}</ul>
    <div ref=${frame}>
      <svg role="img" aria-label=${label} width=${width} height=${nodes.length * ROW}>
        ${edges.map(arc)}${nodes.map(({ id }) => html`<circle cx=${2 * DOT} cy=${heights.get(id)} r=${DOT} />`)}
      </svg>
    </div>
  </div>`;
}
