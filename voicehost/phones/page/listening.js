// The microphone's controls, and the way to the https page that it needs.

import { h, unseen, word } from "./dom.js";
import { hold, microphone, release, status, turnOff, turnOn } from "./microphone.js";
import { carried, change, isTable, state } from "./state.js";

const TALK_KEYS = [" ", "Enter"];

const sign = () =>
  h("svg.sign", { viewBox: "0 0 12 16", "aria-hidden": "true" },
    h("rect", { x: 4, y: 1, width: 4, height: 8.5, rx: 2 }),
    h("path", { d: "M1.5,7.5a4.5,4.5 0 0 0 9,0M6,12v3" }));

const offer = ({ sound }) => word(!isTable ? "microphone" : sound.speaker ? "microphone_and_speaker" : "microphone_of_table");

export const microphoneButton = (view) =>
  view.sound &&
  h("button.microphone", { class: status(), "aria-expanded": String(state.microphonePanel), onclick: () => change({ microphonePanel: !state.microphonePanel }) },
    sign(), isTable && view.sound.speaker && !microphone.mode ? offer(view) : unseen(offer(view)));

function wayToHttps({ port }) {
  const href = `https://${location.hostname}:${port}${location.pathname}#${carried()}`;
  return [
    h("p", null, word("warning_why")),
    h("ul.ways", null, ["warning_apple", "warning_others"].map((key) => h("li", null, word(key)))),
    h("a.button.strong", { href }, word("warning_go")),
  ];
}

function modes() {
  const mode = (name) => {
    const onclick = () => {
      state.microphonePanel = false;
      turnOn(name);
    };
    return h("button", { class: name === "open" && "strong", "data-key": name, onclick }, word(`microphone_${name}`));
  };
  return h("div.row", null,
    mode("open"),
    !isTable && mode("hold"),
    microphone.mode && h("button", { onclick: () => turnOff() }, word("microphone_off")));
}

export const microphonePanel = (view) =>
  view.sound && state.microphonePanel &&
  h("section.panel.choosing", { "aria-labelledby": "microphone" },
    h("h2", { id: "microphone" }, offer(view)),
    microphone.trouble && h("p.warning", null, word(microphone.trouble)),
    h("p", null, word(isTable ? "microphone_table_note" : "microphone_note")),
    isSecureContext ? modes() : wayToHttps(view.sound));

const holding = {
  onpointerdown(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    hold();
  },
  onpointerup: release,
  onpointercancel: release,
  onkeydown(event) {
    if (!TALK_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) hold();
  },
  onkeyup: (event) => void (TALK_KEYS.includes(event.key) && release()),
  onblur: () => void (microphone.held && release()),
  onclick(event) {
    if (event.detail || microphone.held) return;
    hold(); // a screen reader's press, with no finger to hold
    release();
  },
};

export function microphoneBar() {
  const now = status();
  const text = [sign(), word(`microphone_${now ?? "waiting"}`)];
  return now && h("div.on-air", { class: now },
    microphone.mode === "hold"
      ? h("button.talk", { "aria-pressed": String(microphone.held), ...holding }, text)
      : h("p", null, text),
    h("button", { onclick: () => turnOff() }, word("microphone_off")));
}
