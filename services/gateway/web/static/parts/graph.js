// A graph laid out by forces. The same data always gives the same picture, and nothing moves.

import { html } from "htm/preact";
import { useMemo } from "preact/hooks";
import { max, min } from "d3-array";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { useWidth } from "./width.js";

const TICKS = 160;
const MAX_ZOOM = 1.7;
const MARGIN = 24;
const SPACING = 24;
const SMALLEST_LETTERED = 8;

function layOut(nodes, edges) {
  const placed = nodes.map((node) => ({ ...node }));
  const known = new Set(nodes.map((node) => node.id));
  const links = edges
    .filter((edge) => known.has(edge.source) && known.has(edge.target))
    .map((edge) => ({ ...edge }));
  const distance = (edge) => SPACING * (2 - edge.strength) + edge.source.radius + edge.target.radius;
  forceSimulation(placed)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .force("links", forceLink(links).id((node) => node.id).distance(distance))
    .force("apart", links.length ? forceManyBody().strength(-4 * SPACING) : null)
    .force("solid", forceCollide((node) => node.radius + 1.5).iterations(2))
    .force("x", forceX().strength(0.035))
    .force("y", forceY().strength(0.09))
    .tick(TICKS);
  return { placed, links };
}

/**
 * Nodes are {id, radius, strength, title}, with an optional `label` inside.
 * Edges are {source, target, strength}. A list beside the graph must offer all that `onPick` does.
 */
export function Graph({ nodes, edges = [], label, selected, onPick, tallest = 340 }) {
  const [frame, width] = useWidth();
  const { placed, links } = useMemo(() => layOut(nodes, edges), [nodes]);
  const bounds = (axis) => [
    min(placed, (node) => node[axis] - node.radius),
    max(placed, (node) => node[axis] + node.radius),
  ];
  const [[left, right], [top, bottom]] = [bounds("x"), bounds("y")];
  const zoom = Math.min(MAX_ZOOM, (width - 2 * MARGIN) / (right - left), (tallest - 2 * MARGIN) / (bottom - top));
  const height = (bottom - top) * zoom + 2 * MARGIN;
  const x = (node) => width / 2 + (node.x - (left + right) / 2) * zoom;
  const y = (node) => MARGIN + (node.y - top) * zoom;
  const line = ({ source, target, strength }) =>
    html`<line x1=${x(source)} y1=${y(source)} x2=${x(target)} y2=${y(target)}
      stroke-width=${0.5 + 2 * strength} />`;
  const dot = (node) => {
    const radius = node.radius * zoom;
    return html`<g class="node ${node.id === selected ? "selected" : ""}"
      transform="translate(${x(node)} ${y(node)})" onClick=${() => onPick(node.id)}>
      <title>${node.title}</title>
      <circle class="ground" r=${radius} />
      <circle r=${radius} fill-opacity=${0.1 + 0.9 * node.strength} />
      ${radius >= SMALLEST_LETTERED && html`<text dy="0.35em">${node.label}</text>`}
    </g>`;
  };
  return html`<div class="graph" ref=${frame}>
    ${zoom > 0 &&
    html`<svg role="img" aria-label=${label} width=${width} height=${height}>
      ${links.map(line)}${placed.map(dot)}
    </svg>`}
  </div>`;
}
