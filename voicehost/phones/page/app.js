// Keeps the page in step with the host: what is shown, where the focus is, and what is announced.

import { followCanvas, unsavedStrokes } from "./canvas.js";
import { giveBack } from "./controls.js";
import { patch, word } from "./dom.js";
import { connect, on } from "./link.js";
import { followMicrophone, offerMicrophone } from "./microphone.js";
import { colour, refusal } from "./parts.js";
import { screen } from "./screens.js";
import { play } from "./speaker.js";
import { arrive, change, isTable, recall, state } from "./state.js";
import { settle } from "./taps.js";
import { announce, hush, tell } from "./voice.js";

const root = document.getElementById("app");
let shown = {};

// Focus follows the turn, but never leaves a half-typed line, nor a pad for a question to someone else.
function moveFocus(before, focused) {
  const stage = document.getElementById("stage");
  const question = document.getElementById("question");
  const view = state.view;
  const asked = question && (view.addressed || !(view.pad || view.canvas)) && (view.question || "private");
  shown = { stage: `${view?.sheet} ${stage.textContent}`, asked };
  document.title = `${stage.textContent} · ${word("title")}`;
  if (isTable || before.stage === undefined) return;
  if (shown.stage !== before.stage) settle("buttons");
  const stays = root.contains(focused);
  if (stays && focused.matches("input:not([type])") && focused.value) return;
  if (asked && asked !== before.asked && !(stays && question.parentNode.contains(focused))) {
    question.focus();
  } else if (shown.stage !== before.stage) {
    stage.focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (focused !== document.activeElement) {
    (stays ? focused : stage).focus({ preventScroll: true });
  }
}

state.render = () => {
  const focused = document.activeElement;
  document.documentElement.classList.toggle("table", isTable && Boolean(state.view));
  root.className = state.view?.me ? colour(state.view.me) : "";
  patch(root, screen());
  moveFocus(shown, focused);
};

// Ids start again when the host does, so a line is known by its words too.
const news = (now, before) => (now ?? []).filter((it) => !before?.some((old) => old.id === it.id && old.text === it.text));

function tellNews(view, before) {
  if (view.refused && view.refused !== before.refused) announce(refusal(view));
  if (view.stopped && !before.stopped) announce(word("stopped"));
  // The table's speaker has just said these, unless there is none.
  if (recall("echo") ?? !view.aloud) {
    for (const it of news(view.captions, before.captions)) {
      announce(it.host ? it.text : `${it.who ?? word("someone")}: ${it.text}`);
    }
  }
  if (view.notice && view.notice.id !== before.notice?.id) {
    announce(view.notice.text);
    giveBack(view.notice.words);
  }
  const lines = before.me ? news(view.lines, before.lines) : [];
  if (lines.length) hush();
  for (const line of lines) {
    if (line.kind === "card") state.faceUp = state.looked = view.key;
    tell(line);
  }
}

on.view = (view, first) => {
  const before = state.view;
  Object.assign(state, { view, joining: false, refusal: null });
  if (before && !state.online) announce(word("online"));
  if (before && view.sheet !== before.sheet) {
    state.number = null;
    settle("everything");
  }
  if (!view.me) state.faceUp = state.looked = null;
  followCanvas(view);
  if (before) tellNews(view, before);
  state.online = true;
  if (first) offerMicrophone();
  followMicrophone();
  state.render();
};

on.sound = play;
on.restarted = unsavedStrokes;

on.lost = () => {
  if (state.online && !state.view.stopped) announce(word("offline"));
  state.online = false;
  followMicrophone();
  state.render();
};

on.refused = (message) => {
  const why = word(`refused_${message.refused}`, message);
  announce(why);
  followCanvas({});
  Object.assign(state, { view: null, online: false, joining: false, refusal: why });
  followMicrophone();
  state.render();
};

function start() {
  if (location.hash) {
    arrive(location.hash);
    history.replaceState(null, "", location.pathname);
  }
  connect();
  change({ joining: Boolean(recall("code")) });
}

addEventListener("hashchange", start);
start();
