// The socket to the host. It finds its way back after sleep, a lost network or a resumed game.

import { isTable, recall, remember, state } from "./state.js";

const GAP = 50; // milliseconds between messages, well inside the host's limit
const PING_EVERY = 5000;
const PING_WITHIN = 4000;
const LONGEST_RETRY = 3000;

export const on = { view() {}, lost() {}, refused() {}, restarted: () => [] };

const random = (bytes) => [...crypto.getRandomValues(new Uint8Array(bytes))].map((it) => it.toString(16).padStart(2, "0")).join("");
const tab = random(8);

let socket = null;
let view = null; // each socket starts afresh, and is then sent only what changes
let run = null; // changes when the host starts again
let pending = []; // { move, serial, lasting, sent }, until the host gives a receipt
let serials = 0;
let [pacing, deadline, retry, tries] = [null, null, null, 0];

function token() {
  if (!recall("token")) remember("token", random(16));
  return recall("token");
}

export function connect() {
  drop();
  const code = recall("code");
  if (!code) return;
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ code, token: isTable ? null : token() }));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lose;
  deadline = setTimeout(lose, PING_WITHIN);
}

function receive(message) {
  clearTimeout(deadline);
  deadline = null;
  if (message.refused) {
    drop();
    if (message.refused === "code") remember("code", "");
    else retry = setTimeout(connect, 1000 * (message.seconds ?? 5));
    on.refused(message);
  } else if (message.view) {
    view = { ...view, ...message.view };
    if (run !== null && run !== view.run) {
      const lost = on.restarted(view).map((move) => ({ move, lasting: true }));
      pending = [...lost, ...pending].map((it) => ({ ...it, serial: ++serials }));
    }
    [run, tries] = [view.run, 0];
    pending = pending.filter((it) => it.serial > (view.taken[tab] ?? 0));
    if (pacing === null) flush();
    on.view(view);
  }
}

function drop() {
  clearTimeout(deadline);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  [socket, view, deadline] = [null, null, null];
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
  socket.send(JSON.stringify({ ...next.move, tab, serial: next.serial }));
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

export const untaken = () => pending.map((it) => it.move).filter((it) => it.sheet === state.view.sheet);

// A socket can die without a word, as when the phone leaves the network.
function ping() {
  if (socket?.readyState !== WebSocket.OPEN || deadline !== null) return;
  socket.send(JSON.stringify({ action: "ping" }));
  deadline = setTimeout(lose, PING_WITHIN);
}

setInterval(ping, PING_EVERY);
addEventListener("online", () => (socket ? ping() : connect()));
document.addEventListener("visibilitychange", () => document.hidden || ping());
