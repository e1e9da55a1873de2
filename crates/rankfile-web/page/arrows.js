// Arrows and circles over a board. A square is 1 wide.

import { makeSvg } from "./dom.js";

/** @param {Mark} mark @param {(square: number) => number[]} place its column and row, as shown */
export function drawMark({ color, from, to }, place) {
  const [[x, y], [toX, toY]] = [from, to].map((square) => place(square).map((it) => it + 0.5));
  if (from === to) return makeSvg("circle", { class: color, cx: x, cy: y, r: 0.44 });
  const tip = Math.hypot(toX - x, toY - y) - 0.06;
  const neck = tip - 0.42;
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  return makeSvg("path", {
    class: color,
    d: `M.24 -.08H${neck}V-.25L${tip} 0L${neck} .25V.08H.24Z`,
    transform: `translate(${x} ${y}) rotate(${angle})`,
  });
}

/** Reads marks such as Ge2e4, and leaves out those off the board. @param {string[]} marks @param {Scene} scene */
export function readMarks(marks, scene) {
  const read = marks.map((mark) => {
    const [, color, from, to = from] = mark.match(/^([GRBY])([a-z]\d+)([a-z]\d+)?$/) ?? [];
    return { color, from: scene.names.indexOf(from), to: scene.names.indexOf(to) };
  });
  return read.filter(({ from, to }) => from >= 0 && to >= 0);
}

/** @param {Mark} mark @param {Scene} scene */
export function writeMark({ color, from, to }, { names }) {
  return color + names[from] + (from === to ? "" : names[to]);
}
