// The two marks, each in a square of side 1 around the origin.

import { svg } from "./dom.js";

/** @typedef {import("./api.js").Mark} Mark */

/** @type {Mark[]} */
export const MARKS = ["X", "O"];

/** @param {Mark} mark */
export function shape(mark) {
  const strokes =
    mark === "X" ? ["M-.25-.25L.25.25", "M.25-.25L-.25.25"] : ["M0-.28a.28.28 0 0 0 0 .56a.28.28 0 0 0 0-.56"];
  return svg("g", { class: `mark ${mark}` }, ...strokes.map((d) => svg("path", { d, pathLength: 1 })));
}

/** @param {Mark} mark */
export function icon(mark) {
  return svg("svg", { class: "icon", viewBox: "-.4 -.4 .8 .8", role: "img", "aria-label": mark }, shape(mark));
}
