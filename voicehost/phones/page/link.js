// The socket to the host. It finds its way back after sleep, a lost network or a resumed game.

import { isTable, recall, remember } from "./state.js";

const GAP = 50; // milliseconds between messages, well inside the host's limit
const PING_EVERY = 5000;
const PING_WITHIN = 4000;
const LONGEST_RETRY = 3000;

export const on = { view() {}, lost() {}, refused() {} };

let socket = null;
let view = null; // each socket starts afresh, and is then sent only what changes
let outbox = [];
let [pacing, deadline, retry, tries] = [null, null, null, 0];

function token() {
  if (!recall("token")) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    remember("token", [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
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
    const first = view === null;
    view = { ...view, ...message.view };
    tries = 0;
    on.view(view, first);
  }
}

function drop() {
  clearTimeout(deadline);
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  // A move that waited would land in another moment of the game.
  [socket, view, deadline, outbox] = [null, null, null, []];
}

function lose() {
  drop();
  retry = setTimeout(connect, Math.min(250 * 2 ** tries++, LONGEST_RETRY));
  on.lost();
}

function flush() {
  const move = outbox.shift();
  pacing = move ? setTimeout(flush, GAP) : null;
  if (move) socket.send(JSON.stringify(typeof move === "function" ? move() : move));
}

// A function is asked for its move when its turn comes, and waits in line only once.
export function send(move) {
  if (view === null) return false;
  if (!outbox.includes(move)) outbox.push(move);
  if (pacing === null) flush();
  return true;
}

// A socket can die without a word, as when the phone leaves the network.
function ping() {
  if (socket?.readyState !== WebSocket.OPEN || deadline !== null) return;
  socket.send(JSON.stringify({ action: "ping" }));
  deadline = setTimeout(lose, PING_WITHIN);
}

setInterval(ping, PING_EVERY);
addEventListener("online", () => (socket ? ping() : connect()));
document.addEventListener("visibilitychange", () => document.hidden || ping());
