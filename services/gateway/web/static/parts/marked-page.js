// The image of a page, with boxes on it. It imports nothing, as scan.html uses it too.

const SVG = "http://www.w3.org/2000/svg";

function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}

/** Fill `frame`. Boxes are [left, top, width, height] on a page of `width` by `height` of `unit`. */
export async function showMarkedPage(frame, src, { label, unit, width, height, boxes }) {
  const image = Object.assign(new Image(), { src, alt: `Page ${label}, with the passage marked` });
  try {
    await image.decode();
  } catch {
    frame.textContent = "The image could not be loaded from its address.";
    return;
  }
  frame.replaceChildren(image);
  const size = width && height ? [width, height] : unit === "pixel" && [image.naturalWidth, image.naturalHeight];
  if (!size) return;
  const marks = shape("svg", { viewBox: `0 0 ${size.join(" ")}`, preserveAspectRatio: "none", "aria-hidden": true });
  marks.append(...boxes.map(([x, y, across, down]) => shape("rect", { x, y, width: across, height: down })));
  frame.append(marks);
  marks.firstChild?.scrollIntoView({ block: "center" });
}
