// The four screens: the code, the choice of seat, a seat, and the table display.

import { canvas } from "./canvas.js";
import { box, drawer, group, newcomer, question, settings } from "./controls.js";
import { h, word } from "./dom.js";
import { keepsake } from "./keepsake.js";
import { connect, send } from "./link.js";
import { microphoneBar, microphoneButton, microphonePanel } from "./listening.js";
import { pad } from "./pad.js";
import * as parts from "./parts.js";
import { inBrief, openPads, revealed, spotlight } from "./reveal.js";
import { change, isTable, remember, state } from "./state.js";
import { once } from "./taps.js";
import { hush, tell } from "./voice.js";

const otherUse = () => h("p.aside", null, h("a", { href: isTable ? "/" : "/table" }, word(isTable ? "as_seat" : "as_table")));

function entrance() {
  const { refusal, joining } = state;
  const onsubmit = (event) => {
    event.preventDefault();
    const code = event.currentTarget.elements.code.value.replace(/\D/g, "");
    remember("code", code);
    connect();
    change({ joining: Boolean(code), refusal: code ? null : word("refused_code") });
  };
  const input = { name: "code", inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12, "aria-describedby": "refusal" };
  return [
    h("main.entrance", null,
      parts.logo(),
      parts.heading({ heading: word(isTable ? "join_table" : "join"), note: word("join_note") }),
      h("form.code", { onsubmit },
        h("label", null, word("code"), h("input", { ...input, "aria-invalid": refusal && "true" })),
        h("p", { id: "refusal", class: refusal && "warning" }, refusal ?? (joining && word("connecting"))),
        h("button.big", null, word("enter"))),
      otherUse()),
  ];
}

const top = (view) =>
  h("header.top", null,
    view.me ? h("p.me", null, h("bdi", null, view.me.name)) : parts.logo(),
    parts.title(view),
    view.errors != null && parts.errors(view.errors),
    parts.clock(),
    view.me && microphoneButton(view));

function lobby(view) {
  const seat = (it) =>
    h("li", { "data-key": it.name },
      h("button.seat", { class: `${parts.colour(it)} ${it.taken ? "taken" : ""}`, onclick: () => void send({ action: "sit", text: it.name }) },
        h("bdi", null, it.name),
        it.taken && [" ", h("small", null, word("taken"))]));
  const stage = view.asking ? "asking" : view.joining ? "joining" : view.seats.length ? "pick" : "waiting";
  return [
    top(view),
    h("main.lobby", null,
      parts.banner(),
      parts.heading({ heading: word(stage), note: word(`${stage}_note`, { name: view.asking ?? view.joining }) }),
      view.refused && h("p.warning", null, parts.refusal(view)),
      stage === "pick" && h("ul.seats", null, view.seats.map(seat)),
      (stage === "pick" || (stage === "waiting" && view.game)) && newcomer(),
      stage === "asking" && h("div.row", null, h("button", { onclick: () => void send({ action: "stand" }) }, word("cancel"))),
      question(),
      group("main", true),
      keepsake(view),
      view.controls && h("div.menu", null, drawer("group_host", box("ask"), group("host"), group("rulings"))),
      otherUse()),
  ];
}

// Face down until tapped, since the phone may be lying where others can see it.
function card({ card, key, sheet }) {
  const face = state.faceUp === key && card.face;
  const turn = () => {
    if (!face) send({ action: "look", sheet });
    change({ faceUp: face ? null : key, looked: key });
  };
  return h("div.card", { class: `${face ? "up" : "down"} ${face?.picture ? "pictured" : ""}` },
    h("p.kind", null, card.label),
    face && h("p.answer", null, face.answer),
    face?.picture && parts.picture(face),
    face?.picture === "" && h("p.imagine", null, word("no_picture")),
    h("button.turn", { onclick: () => once(`turn ${Boolean(face)}`, turn) }, word(face ? "hide_card" : "show_card"), !face && [" ", h("small", null, word("show_card_note"))]));
}

function forYou({ lines, me }) {
  const last = lines.findLast((it) => me.by_ear || it.kind === "words");
  const again = () => {
    hush();
    tell(last);
  };
  return last && h("div.for-you", null,
    h("p", null, h("b", null, word("for_you")), " ", last.text),
    me.by_ear && h("button", { onclick: again }, word("tell_again")));
}

function menu(view) {
  // The captions are out of sight from down here.
  const reply = () => view.captions.filter((it) => it.host).slice(-1).map(parts.caption);
  return h("section.menu", { "aria-labelledby": "menu" },
    h("h2", { id: "menu" }, word("menu")),
    drawer("group_host", box("ask"), group("host"), reply()),
    drawer("group_rulings", group("rulings"), reply()),
    view.controls.players && drawer("group_players", group("players"), reply()),
    drawer("group_rules", group("rules"), reply()),
    drawer("transcript", view.captions.map(parts.caption)),
    drawer("invite", parts.invitation(view)),
    drawer("group_me", settings()));
}

// What has just happened to this player stays in sight, and moves no icon from under a thumb.
function ticker(view) {
  const lines = [
    view.notice && h("p.notice", null, view.notice.text),
    view.missed && h("p.notice.missed", null, view.missed),
    parts.hint(view),
    microphoneBar(),
  ].filter(Boolean);
  return lines.length > 0 && h("div.ticker", null, lines);
}

function seat(view) {
  const working = view.pad || view.canvas;
  const halted = view.over || view.paused;
  // An answer that is due comes before the drawing, and one that may come at any time after it.
  const due = view.form && !view.pad && !view.controls.steps;
  const stepsFirst = working && view.form;
  const revealFirst = !view.card && !view.form;
  const reveal = view.reveal && revealed(view.reveal);
  return [
    top(view),
    h("main.seated", null,
      microphonePanel(view),
      parts.banner(),
      reveal && !revealFirst && inBrief(view.reveal),
      parts.heading(view.stage, view.floor),
      view.controls.claims && h("div.panel.claims", null, h("p", null, word("claims")), group("claims")),
      (!working || view.addressed) && question(),
      view.card && card(view),
      halted && [group("main", true), group("play")],
      keepsake(view),
      view.over && parts.board(view),
      revealFirst && reveal,
      due && working && box(view.form),
      !halted && stepsFirst && group("steps"),
      view.canvas && canvas(view.canvas),
      view.pad && pad(view.pad),
      view.pad && view.form && box(view.form),
      !halted && [group("main", true), !stepsFirst && group("steps"), group("play")],
      !view.pad && view.form && !(due && working) && box(view.form),
      working && !view.addressed && question(),
      forYou(view),
      view.controls.ear && h("section.panel", { "aria-labelledby": "ear" }, h("h2", { id: "ear" }, word("group_ear")), group("ear")),
      !revealFirst && reveal,
      view.question !== view.captions.at(-1)?.text && parts.captions(view, 3),
      openPads(view),
      !view.over && parts.board(view),
      menu(view),
      ticker(view)),
  ];
}

function display(view) {
  const large = view.reveal && spotlight(view.reveal);
  const shown = view.reveal ? revealed(view.reveal, large) : openPads(view);
  const inviting = !shown && view.gathering;
  const code = view.invitation.code;
  return [
    h("header.top", null,
      parts.logo(),
      parts.title(view),
      keepsake(view),
      microphoneBar() || microphoneButton(view),
      microphonePanel(view),
      !inviting && h("p.join", null, word("invite"), " ", h("b", null, view.invitation.address), ` ${word("invite_code")} `, h("b", null, `${code.slice(0, 3)} ${code.slice(3)}`))),
    h("main.display", { class: `${view.over ? "over" : ""} ${view.reveal ? "revealing" : ""} ${large ? "showing" : ""}` },
      h("div.scene", { class: shown || inviting ? "busy" : "bare" },
        h("div.lead", null, parts.heading(view.stage), parts.banner(), parts.hint(view), parts.clock()),
        shown,
        inviting && [parts.invitation(view), parts.roster(view)]),
      parts.board(view),
      parts.captions(view, shown ? 1 : 3)),
  ];
}

export function screen() {
  const view = state.view;
  return (!view ? entrance : isTable ? display : view.me ? seat : lobby)(view);
}
