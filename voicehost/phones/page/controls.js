// Buttons and boxes. A button sends what it means, and a box its words.

import { h, unseen, word } from "./dom.js";
import { send, work } from "./link.js";
import { recall, remember, state } from "./state.js";
import { once } from "./taps.js";
import { canSpeak, tell } from "./voice.js";

const LONGEST_LINE = 2000;
const LONGEST_ANSWER = 100;
const NAME = { required: true, maxlength: 40, autocomplete: "off", autocapitalize: "words" };
const NUMBER = { required: true, type: "number", min: 1, max: 3600 };

const press = (text, words) => once(text, () => send({ action: "press", text, words }));

function form(attributes, act, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    act(event.currentTarget);
  };
  return h("form", { ...attributes, onsubmit }, children);
}

// A list to choose from, a box to fill in, or both.
function choice({ label, choices, means, box }) {
  const act = ({ elements: { said, words } }) => {
    press(said?.value ?? means, words?.value);
    if (words) words.value = "";
  };
  const input = box && h("input", { name: "words", ...(box === "newcomer" ? NAME : NUMBER) });
  const list = choices && h("select", { name: "said" }, choices.map(([shown, value]) => h("option", { value }, shown)));
  return form({ class: "choice", "data-key": label }, act,
    h("label", null, label, list || input),
    list && input && h("label", null, word(`box_${box}`), input),
    h("button", null, word("go"), unseen(`: ${label}`)));
}

export const newcomer = () =>
  form({ class: "box" }, (it) => send({ action: "join", text: it.elements.words.value }),
    h("label", null, word("form_join"), h("input", { name: "words", ...NAME })),
    h("button.strong", null, word("enter")));

function several({ label, several }) {
  const act = (it) => {
    const names = new FormData(it).getAll("names");
    if (names.length) press(names.join("\n"));
    if (state.online) it.reset();
  };
  return form({ class: "several", "data-key": label }, act,
    several.map(([shown, value]) => h("label.tick", null, h("input", { type: "checkbox", name: "names", value }), shown)),
    h("button", null, label));
}

function control(it, big) {
  if (it.choices || it.box) return choice(it);
  if (it.several) return several(it);
  return h("button", { class: big && "big", "data-key": it.means, onclick: () => press(it.means) }, it.label);
}

export function group(name, big = false) {
  const controls = state.view.controls?.[name] ?? [];
  return controls.length > 0 && h("div.row", { "data-key": name }, controls.map((it) => control(it, big)));
}

const draftKey = (kind) => `${kind} ${kind === "ask" ? "" : state.view.key}`;

export function box(kind) {
  const answer = kind === "answer" || kind === "guess";
  const key = draftKey(kind);
  const act = ({ elements: { words } }) => {
    const text = words.value.trim();
    if (!text) return;
    if (answer) work("answer", { text });
    else if (!send({ action: kind === "ask" ? "ask" : "say", text })) return;
    // An answer may cross with the leader going back, and is then wanted again.
    if (kind !== "answer") delete state.drafts[key];
    words.value = "";
  };
  const input = {
    name: "words",
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: answer ? LONGEST_ANSWER : LONGEST_LINE,
    value: state.drafts[key],
    oninput: (event) => void (state.drafts[key] = event.currentTarget.value),
  };
  return form({ class: `box ${kind}`, "data-key": key }, act,
    h("label", null, word(`form_${kind}`), h("input", input)),
    h("button", { class: answer && "strong" }, word(`form_${kind}_send`)));
}

export function giveBack(words) {
  const input = document.querySelector(".box:is(.answer, .guess) input");
  if (input && !input.value) input.value = words;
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

function setting(key, usual, switchedOn) {
  const chosen = recall(key);
  const onchange = ({ currentTarget: { checked } }) => {
    remember(key, checked ? "on" : "");
    if (checked) switchedOn?.();
  };
  return h("label.tick", null, h("input", { type: "checkbox", checked: Boolean(chosen ?? usual), onchange }), word(key));
}

export const drawer = (title, ...contents) =>
  h("details", { "data-key": title }, h("summary", null, word(title)), h("div.inside", null, contents));

export const settings = () => [
  canSpeak && setting("speak", false, () => tell({ text: word("speaking") })),
  setting("echo", !state.view.aloud),
  group("me"),
  h("div.row", null, h("button", { onclick: () => void send({ action: "stand" }) }, word("leave"))),
];
