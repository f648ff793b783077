// The pad of Draw the Line: a labelled grid of icons, joined by taps or keys.

import data from "./data.js";
import { h, unseen, word } from "./dom.js";
import { untaken, work } from "./link.js";
import { change, state } from "./state.js";
import { isRepeat, once } from "./taps.js";
import { announce } from "./voice.js";

const SIZE = data.pages[0].length;
const LINE = 100; // each new line starts a new hundred

const nameAt = (page, [column, row]) => data.pages[page - 1][row][column];
const same = (one, other) => one?.[0] === other[0] && one?.[1] === other[1];
const numbersAt = (calls, cell) => [...new Set(calls.filter(([, at]) => same(at, cell)).map(([number]) => number))];
const middle = (cell) => cell.map((place) => place * 100 + 50);
const strokes = (lines) => lines.map((line) => `M${line.map(middle).join(" ")}l0,0`).join("");

const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 100 100", "aria-hidden": "true" }, h("path", { d: data.icons[name].path }));

// A pad to look at: its line over a dot for each icon.
export function smallPad({ calls, lines }, label) {
  const dots = Array.from({ length: SIZE * SIZE }, (_, at) => [[at % SIZE, Math.floor(at / SIZE)]]);
  const style = { "--strokes": lines.length };
  return h("svg.small-pad", { viewBox: `0 0 ${SIZE * 100} ${SIZE * 100}`, role: "img", "aria-label": label, style },
    h("path.dots", { d: strokes(dots) }),
    ["edge", "line"].map((layer) =>
      lines.map((line, place) => h(`path.stroke.${layer}`, { d: strokes([line]), pathLength: 1, style: { "--place": place } }))),
    h("path.knots", { d: strokes(calls.map(([, cell]) => [cell])) }));
}

function touch(action, details) {
  if (action !== "tap") isRepeat(action); // the same icon after an Undo is no double tap
  work(action, details);
  state.render();
}

// The host numbers a Guesser's taps, unless one was chosen here.
function tap(pad, cell) {
  if (isRepeat(`tap ${cell} ${state.number}`)) return;
  const number = (pad.mode === "mime" ? numbersAt(pad.calls, cell)[0] : state.number) ?? 0;
  state.number = null;
  touch("tap", { cell, number });
}

function roam(event) {
  const [column, row] = state.cell;
  const to = {
    ArrowLeft: [column - 1, row],
    ArrowRight: [column + 1, row],
    ArrowUp: [column, row - 1],
    ArrowDown: [column, row + 1],
    Home: [0, event.ctrlKey ? 0 : row],
    End: [SIZE - 1, event.ctrlKey ? SIZE - 1 : row],
    PageUp: [column, 0],
    PageDown: [column, SIZE - 1],
  }[event.key];
  if (!to) return;
  event.preventDefault();
  document.getElementById(`cell-${to.join("-")}`)?.focus();
}

function moveTabStop(event, cell) {
  document.getElementById(`cell-${state.cell.join("-")}`).tabIndex = -1;
  event.currentTarget.tabIndex = 0;
  state.cell = cell;
}

function grid(pad) {
  const latest = (pad.mode === "mime" ? pad.calls[pad.place] : pad.calls.at(-1))?.[1];
  const square = (name, cell) => {
    const numbers = numbersAt(pad.calls, cell);
    const waits = untaken().some((it) => same(it.cell, cell));
    const button = {
      id: `cell-${cell.join("-")}`,
      class: `${numbers.length ? "joined" : ""} ${same(latest, cell) ? "latest" : ""} ${waits ? "waits" : ""}`,
      tabindex: same(state.cell, cell) ? 0 : -1,
      onclick: () => tap(pad, cell),
      onfocus: (event) => moveTabStop(event, cell),
    };
    return h("div", { role: "gridcell" },
      h("button.square", button,
        icon(name),
        h("span.name", null, name),
        numbers.length > 0 && h("span.number", null, unseen(`, ${word("cell_number")} `), numbers.join(" ")),
        unseen(`, ${word("cell", { column: data.columns[cell[0]], row: cell[1] + 1 })}`)));
  };
  return h("div.pad", null,
    h("svg.lines", { viewBox: `0 0 ${SIZE * 100} ${SIZE * 100}`, "aria-hidden": "true" }, h("path", { d: strokes(pad.lines) })),
    h("div.grid", { role: "grid", "aria-label": word("pad", pad), onkeydown: roam },
      data.pages[pad.page - 1].map((names, row) =>
        h("div", { role: "row" }, names.map((name, column) => square(name, [column, row]))))));
}

const tool = (action, key, attributes) => h("button", { "data-key": key, onclick: () => touch(action), ...attributes }, word(key));

function chooseNumber(number) {
  if (number < 1 || number % LINE === 0 || number % LINE > SIZE * SIZE) return;
  announce(word("number_now", { number }));
  change({ number });
}

function copying(pad) {
  const number = state.number ?? pad.next;
  const highest = Math.max(0, ...pad.calls.map(([called]) => called));
  return h("div.row.tools", null,
    h("div.stepper", null,
      h("button", { "aria-label": word("lower"), onclick: () => chooseNumber(number - 1) }, "−"),
      h("p", null, h("small", null, word("next_number")), " ", h("b", null, number)),
      h("button", { "aria-label": word("higher"), onclick: () => chooseNumber(number + 1) }, "+")),
    h("button", { onclick: () => chooseNumber((Math.floor(highest / LINE) + 1) * LINE + 1) }, word("new_line")),
    tool("rub-out", "undo"));
}

function sketching(pad) {
  return h("div.row.tools", null,
    tool("rub-out", "undo"),
    tool("new-line", "new_line", { class: pad.lifted && "chosen" }),
    tool("clear", "clear"),
    pad.ready_path && tool("ready-path", "ready_path"));
}

const starting = ({ waiting }) =>
  h("button.big", { "aria-disabled": waiting && "true", onclick: () => void (waiting || once("ready", () => touch("ready"))) },
    word(waiting ? "start_waiting" : "start"));

// The icon to mime now, and a button that calls the next. With a path on paper there are only numbers.
function miming(pad) {
  const now = pad.calls[Math.max(pad.place, 0)];
  const next = pad.calls.length ? pad.calls[pad.place + 1]?.[0] : pad.next;
  const name = now && nameAt(pad.page, now[1]);
  const attributes = { "aria-disabled": !next && "true", onclick: () => void (next && once(`call ${next}`, () => touch("tap", { number: next }))) };
  return h("div.mime", null,
    now && h("div.now", null,
      h("b.number", null, now[0]),
      icon(name),
      h("p", null, h("b", null, name), ` “${data.icons[name].noise}”`, h("small", null, data.icons[name].mime))),
    h("button.big", attributes, next ? word("call_next", { number: next }) : word("all_called")));
}

// By ear, a name is quicker to find in an ordered list than on the grid.
function byName(pad) {
  const onsubmit = (event) => {
    event.preventDefault();
    const place = data.pages[pad.page - 1].flat().indexOf(event.currentTarget.elements.icon.value);
    tap(pad, [place % SIZE, Math.floor(place / SIZE)]);
  };
  return h("form.choice", { onsubmit },
    h("label", null, word("by_name"), h("select", { name: "icon" }, Object.keys(data.icons).sort().map((name) => h("option", null, name)))),
    h("button", null, word("go"), unseen(`: ${word("by_name")}`)));
}

export function pad(pad) {
  return h("div.pad-area", null,
    pad.mode === "mime" && miming(pad),
    grid(pad),
    state.view.me.by_ear && ["copy", "sketch"].includes(pad.mode) && byName(pad),
    pad.mode === "copy" && copying(pad),
    pad.mode === "sketch" && sketching(pad),
    pad.may_start && starting(pad));
}
