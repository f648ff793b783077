// An artist's sheet. It shows the host's copy, and on top of that whatever the host has yet to take.

import data from "./data.js";
import { h, word } from "./dom.js";
import { untaken, work } from "./link.js";
import { state } from "./state.js";
import { announce } from "./voice.js";

const SIDE = 999;
const NEAREST = 7; // between two points of a stroke
const KEY_STEP = 50;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let wet = null; // { pointer, points }: the stroke under the pen
let pen = [500, 500];
let full = false;

const clamp = (value) => Math.max(0, Math.min(SIDE, Math.round(value)));
const outline = (lines) => lines.map((line) => `M${line}l0,0`).join("");

// Each stroke is a path of its own, so that they can be replayed in order.
export const drawing = (lines, label) =>
  h("svg.ink", { viewBox: `0 0 ${SIDE} ${SIDE}`, role: "img", "aria-label": label, style: { "--strokes": lines.length } },
    lines.map((line, place) => h("path.stroke", { d: outline([line]), pathLength: 1, style: { "--place": place } })));

function strokes() {
  const before = [];
  let lines = state.view.canvas.strokes;
  for (const move of untaken()) {
    if (move.action === "rub-out") lines = before.pop() ?? lines.slice(0, -1);
    else if (move.action === "draw" || (move.action === "clear" && lines.length)) {
      before.push(lines);
      lines = move.action === "draw" ? [...new Set([...lines, ...move.strokes])] : [];
    }
  }
  return lines;
}

export function followCanvas(view) {
  if (!view.canvas?.open) [wet, full] = [null, false];
}

// A host that was killed may not have saved its last second.
export function unsavedStrokes(view) {
  const { sheet, canvas } = state.view ?? {};
  const strokes = sheet === view.sheet && canvas?.strokes.filter((it) => !view.canvas?.strokes.includes(it));
  return strokes?.length ? [{ action: "draw", sheet, strokes }] : [];
}

function edit(action, details) {
  full = false;
  work(action, details);
  state.render();
}

function lift() {
  const stroke = wet.points.join(" ");
  const next = [...strokes(), stroke];
  wet = null;
  if (next.length <= data.limits.strokes && next.join("").length <= data.limits.ink) return edit("draw", { strokes: [stroke] });
  full = true;
  announce(word("ink_out"));
  state.render();
}

function pointAt(event) {
  const box = document.getElementById("canvas").getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((it) => clamp(it * SIDE));
}

function extend(point) {
  const [x, y] = wet.points.at(-1);
  if (Math.hypot(point[0] - x, point[1] - y) >= NEAREST) wet.points.push(point);
  document.getElementById("wet").setAttribute("d", outline([wet.points.join(" ")]));
}

const pens = {
  onpointerdown(event) {
    if (wet || event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    wet = { pointer: event.pointerId, points: [pointAt(event)] };
    extend(wet.points[0]);
  },
  onpointermove: (event) => void (wet?.pointer === event.pointerId && extend(pointAt(event))),
  onpointerup: (event) => void (wet?.pointer === event.pointerId && lift()),
  onpointercancel: (event) => pens.onpointerup(event),
  onkeydown(event) {
    const way = ARROWS[event.key];
    if (!way && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (way) {
      pen = pen.map((at, axis) => clamp(at + way[axis] * KEY_STEP));
      if (wet) extend(pen);
    } else {
      announce(word(wet ? "pen_up" : "pen_down"));
      if (wet) lift();
      else wet = { pointer: null, points: [pen] };
    }
    state.render();
  },
};

export function canvas({ open }) {
  if (!open) return strokes().length > 0 && h("div.paper.done", null, drawing(strokes(), word("canvas")));
  const labels = { "aria-label": word("canvas"), "aria-describedby": "canvas-keys" };
  return h("div.easel", null,
    h("div.paper", { id: "canvas", role: "application", tabindex: 0, ...labels, ...pens },
      h("svg.ink", { viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" },
        h("path", { id: "dry", d: outline(strokes()) }),
        h("path", { id: "wet", d: wet ? outline([wet.points.join(" ")]) : "" }),
        h("circle.pen", { cx: pen[0], cy: pen[1], r: 18 }))),
    h("p.keys", { id: "canvas-keys" }, word("canvas_keys")),
    full && h("p.warning", null, word("ink_out")),
    h("div.row", null,
      h("button", { onclick: () => edit("rub-out") }, word("undo")),
      h("button", { onclick: () => edit("clear") }, word("clear"))));
}
