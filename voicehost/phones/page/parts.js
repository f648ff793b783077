// What phones and the table display both show.

import { drawing } from "./canvas.js";
import { h, unseen, word } from "./dom.js";
import { smallPad } from "./pad.js";
import { state } from "./state.js";

const MOST_ERRORS = 3;
const COLOURS = 8;
const SOON = 10; // seconds
// Letters, past each of which a television needs smaller type.
const LONG_HEADING = [24, 36];
const LONG_CAPTION = [160, 320, 560];

const bulk = (text, steps) => `bulk-${steps.filter((step) => text.length > step).length}`;

export const colour = (it) => `colour-${it.colour % COLOURS}`;
export const logo = () => h("img.logo", { src: "/page/icon.svg", alt: "" });
export const picture = (card) =>
  h("svg.picture", { viewBox: "0 0 100 100", role: "img", "aria-label": word("picture", card) }, h("path", { d: card.picture }));

export const heading = ({ heading, note, loud }) =>
  h("div.stage", null, h("h1", { id: "stage", tabindex: -1, class: bulk(heading, LONG_HEADING) }, heading), note && h("p.note", { class: loud && "loud" }, note));

export function banner() {
  const { online, view } = state;
  const key = view.stopped ? "stopped" : !online ? "offline" : view.paused ? "paused" : null;
  return key && h("p.banner", { class: key }, word(key));
}

export function clock() {
  const left = state.view.clock;
  if (left == null) return null;
  const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return h("p.clock", { class: left <= SOON && "soon" }, unseen(`${word("clock")} `), time);
}

export const title = ({ game, progress }) =>
  h("p.title", null, h("b", null, game ?? word("title")), " ", progress && h("span", null, progress));

export const hint = ({ hint }) => hint && h("p.hint", null, h("b", null, word("hint")), " ", hint);

export const errors = (count) =>
  h("span.errors", { role: "img", "aria-label": word("errors", { count }) },
    Array.from({ length: MOST_ERRORS }, (_, place) =>
      h("svg", { viewBox: "0 0 10 10", class: place < count && "made" },
        place < count ? h("path", { d: "M2,2 8,8M8,2 2,8" }) : h("circle", { cx: 5, cy: 5, r: 2.2 }))));

export function board({ board }) {
  if (!board?.length) return null;
  const row = (it) =>
    h("li", { class: `${colour(it)} ${it.active ? "active" : ""}`, "data-key": it.name },
      h("span.who", null, h("bdi", null, it.name), " ", it.detail && h("small", null, it.detail)),
      it.badge && h("span.badge", { class: it.badge }, word(`badge_${it.badge}`)),
      it.errors != null && h("span.marks", null, it.call && h("span.badge", null, `${word("call")} ${it.call}`), errors(it.errors)),
      it.score != null && h("b.score", null, String(it.score).replace("-", "−"), unseen(` ${word("points")}`)));
  return h("section.board", { "aria-labelledby": "board", class: board.length > 6 && "crowded" },
    h("h2", { id: "board" }, word(board[0].score == null ? "players" : "scores")),
    h("ul", null, board.map(row)));
}

function work(it) {
  const verdict = it.right == null ? null : it.right ? "right" : "wrong";
  const art = it.pad
    ? smallPad(it.pad, it.shapes)
    : it.strokes.length
      ? drawing(it.strokes, word("drawing_of", it))
      : h("p.blank", { class: it.said && "said" }, it.said || word("on_paper"));
  const said = it.said === "" ? word("passed") : (it.pad || it.strokes.length > 0) && it.said;
  return h("li.work", { class: colour(it), "data-key": it.name },
    h("div.paper", null, art),
    h("p.label", null, h("bdi", null, it.name), " ", said && h("b", null, said)),
    verdict && h("span.verdict", { class: verdict }, word(verdict)));
}

const gallery = (items) => h("ul.gallery", null, items);

export function reveal({ reveal }) {
  if (!reveal) return null;
  const { card, works } = reveal;
  const original = card?.picture &&
    h("li.work.original", null, h("div.paper", null, picture(card)), h("p.label", null, word("the_card")));
  const items = [original, ...works.map(work)].filter(Boolean);
  return h("section.reveal", { "aria-labelledby": "reveal", "data-key": `reveal ${card?.answer}` },
    h("h2", { id: "reveal" }, card ? [h("span", null, word("reveal")), " ", h("b", null, card.answer)] : word("reveal_own")),
    items.length > 0 && gallery(items));
}

export function openPads({ pads, me }) {
  const others = (pads ?? []).filter((it) => it.name !== me?.name);
  return others.length > 0 &&
    h("section.open-pads", { "aria-labelledby": "pads" }, h("h2", { id: "pads" }, word("pads")), gallery(others.map(work)));
}

export const caption = (it) =>
  h("p.caption", { class: `${it.host ? "host" : "heard"} ${bulk(it.text, LONG_CAPTION)}`, "data-key": it.id },
    h("b", null, it.host ? word("host") : (it.who ?? word("someone"))), " ", it.text);

// The host's last words and what was heard since, or the last few things heard.
export function captions({ captions }, most) {
  const last = captions.slice(Math.max(captions.findLastIndex((it) => it.host), 0)).slice(-most);
  return last.length > 0 &&
    h("section.captions", { "aria-labelledby": "captions" }, h("h2.unseen", { id: "captions" }, word("captions")), last.map(caption));
}

export function invitation({ invitation: { qr, address, code } }) {
  return h("div.invitation", null,
    h("svg.qr", { viewBox: `0 0 ${qr.size} ${qr.size}`, role: "img", "aria-label": word("qr") },
      h("rect", { width: qr.size, height: qr.size }),
      h("path", { d: qr.path })),
    h("div.details", null,
      h("p", null, h("small", null, word("invite_or")), " ", h("b.address", null, address)),
      h("p", null, h("small", null, word("invite_code")), " ", h("b.code", null, `${code.slice(0, 3)} ${code.slice(3)}`))));
}
