// Buttons and boxes. A button sends what it means, and a box its words.

import { h, unseen, word } from "./dom.js";
import { send } from "./link.js";
import { recall, remember, state } from "./state.js";
import { canSpeak } from "./voice.js";

const LONGEST_LINE = 2000;
const LONGEST_ANSWER = 100;

const press = (text) => void send({ action: "press", text });

function form(attributes, act, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    act(event.currentTarget);
  };
  return h("form", { ...attributes, onsubmit }, children);
}

function choice({ label, choices }) {
  return form({ class: "choice", "data-key": label }, (it) => press(it.elements.said.value),
    h("label", null, label, h("select", { name: "said" }, choices.map(([shown, value]) => h("option", { value }, shown)))),
    h("button", null, word("go"), unseen(`: ${label}`)));
}

function several({ label, several }) {
  const act = (it) => {
    const names = new FormData(it).getAll("names");
    if (names.length && send({ action: "press", text: names.join("\n") })) it.reset();
  };
  return form({ class: "several", "data-key": label }, act,
    several.map(([shown, value]) => h("label.tick", null, h("input", { type: "checkbox", name: "names", value }), shown)),
    h("button", null, label));
}

function control(it, big) {
  if (it.choices) return choice(it);
  if (it.several) return several(it);
  return h("button", { class: big && "big", "data-key": it.means, onclick: () => press(it.means) }, it.label);
}

export function group(name, big = false) {
  const controls = state.view.controls?.[name] ?? [];
  return controls.length > 0 && h("div.row", { "data-key": name }, controls.map((it) => control(it, big)));
}

export function box(kind) {
  const answer = kind === "answer" || kind === "guess";
  const act = (it) => {
    const text = it.elements.words.value.trim();
    if (text && send({ action: answer ? "answer" : "say", sheet: state.view.sheet ?? "", text })) it.reset();
  };
  const input = { name: "words", autocomplete: "off", enterkeyhint: "send", maxlength: answer ? LONGEST_ANSWER : LONGEST_LINE };
  return form({ class: `box ${kind}`, "data-key": `${kind} ${answer ? state.view.key : ""}` }, act,
    h("label", null, word(`form_${kind}`), h("input", input)),
    h("button", { class: answer && "strong" }, word(`form_${kind}_send`)));
}

export function question() {
  const { question, controls, typed } = state.view;
  if (!question && !controls?.replies) return null;
  return h("section.panel.question", { "aria-labelledby": "question" },
    h("h2", { id: "question", tabindex: -1 }, word("question")),
    question && h("p", null, question),
    typed && box("reply"),
    group("replies", controls?.replies?.length <= 2 && !typed));
}

function setting(key, usual) {
  const chosen = recall(key);
  const onchange = (event) => remember(key, event.currentTarget.checked ? "on" : "");
  return h("label.tick", null, h("input", { type: "checkbox", checked: Boolean(chosen ?? usual), onchange }), word(key));
}

export const drawer = (title, ...contents) =>
  h("details", { "data-key": title }, h("summary", null, word(title)), h("div.inside", null, contents));

export const settings = () => [
  canSpeak && setting("speak", false),
  setting("echo", !state.view.aloud),
  group("me"),
  h("div.row", null, h("button", { onclick: () => void send({ action: "stand" }) }, word("leave"))),
];
