// The link to the host. It finds its way back after sleep, a lost network or a resumed game.

import { isTable, recall, remember, state } from "./state.js";
import { transports } from "./transports.js";

const GAP = 50; // milliseconds between messages, well inside the host's limit
const PING_EVERY = 5000;
const PING_WITHIN = 4000;
const MOST_BACKLOG = 100_000; // bytes, past which sound would come too late to be of use
const LONGEST_RETRY = 3000;

export const on = { view() {}, lost() {}, refused() {}, sound() {}, restarted: () => [] };

const random = (bytes) => [...crypto.getRandomValues(new Uint8Array(bytes))].map((it) => it.toString(16).padStart(2, "0")).join("");
const tab = random(8);

let link = null;
let view = null; // each link starts afresh, and is then sent only what changes
let run = null; // changes when the host starts again
let pending = []; // { move, serial, lasting, sent }, until the host gives a receipt
let serials = 0;
let [pacing, deadline, retry, tries] = [null, null, null, 0];

function token() {
  if (!recall("token")) remember("token", random(16));
  return recall("token");
}

export function connect(way = 0) {
  drop();
  const code = recall("code");
  if (!code) return;
  const failed = () => (view === null && way + 1 < transports.length ? connect(way + 1) : lose());
  link = transports[way](JSON.stringify({ code, token: isTable ? null : token() }), receive, failed);
  deadline = setTimeout(failed, PING_WITHIN);
}

function receive(message) {
  clearTimeout(deadline);
  deadline = null;
  if (message.refused) {
    drop();
    if (message.refused === "code") remember("code", "");
    else retry = setTimeout(connect, 1000 * (message.seconds ?? 5));
    on.refused(message);
  } else if (message.sound) {
    on.sound(message.sound);
  } else if (message.view) {
    const first = view === null;
    view = { ...view, ...message.view };
    if (run !== null && run !== view.run) {
      const lost = on.restarted(view).map((move) => ({ move, lasting: true }));
      pending = [...lost, ...pending].map((it) => ({ ...it, serial: ++serials }));
    }
    [run, tries] = [view.run, 0];
    pending = pending.filter((it) => it.serial > (view.taken[tab] ?? 0));
    if (pacing === null) flush();
    on.view(view, first);
  }
}

function drop() {
  clearTimeout(deadline);
  clearTimeout(retry);
  link?.close();
  [link, view, deadline] = [null, null, null];
  pending = pending.filter((it) => it.lasting).map((it) => ({ ...it, sent: false }));
}

function lose() {
  drop();
  retry = setTimeout(connect, Math.min(250 * 2 ** tries++, LONGEST_RETRY));
  on.lost();
}

function flush() {
  const next = view && pending.find((it) => !it.sent);
  pacing = next ? setTimeout(flush, GAP) : null;
  if (!next) return;
  next.sent = true;
  link.send(JSON.stringify({ ...next.move, tab, serial: next.serial }));
}

function queue(move, lasting) {
  pending.push({ move, serial: ++serials, lasting });
  if (pacing === null) flush();
}

// For a move that is meant for this moment. False if there is no connection.
export function send(move) {
  if (view !== null) queue({ ...move, seen: view.moment }, false);
  return view !== null;
}

// For work on the sheet that is showing. It waits out any break, and the host takes it exactly once.
export const work = (action, details) => queue({ action, sheet: state.view.sheet, ...details }, true);

// For the microphone, which needs no receipt and is of no use late.
export function sendNow(message) {
  if (view !== null && (message.action !== "sound" || link.backlog() < MOST_BACKLOG)) link.send(JSON.stringify(message));
}

export const untaken = () => pending.map((it) => it.move).filter((it) => it.sheet === state.view.sheet);

// A link can die without a word, as when the phone leaves the network.
function ping() {
  if (view === null || deadline !== null) return;
  link.send(JSON.stringify({ action: "ping" }));
  deadline = setTimeout(lose, PING_WITHIN);
}

setInterval(ping, PING_EVERY);
addEventListener("online", () => (link ? ping() : connect()));
document.addEventListener("visibilitychange", () => document.hidden || ping());
