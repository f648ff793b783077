// What phones and the table display both show.

import { h, unseen, word } from "./dom.js";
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

export const heading = ({ heading, note, loud }, floor) =>
  h("div.stage", null,
    h("h1", { id: "stage", tabindex: -1, class: bulk(heading, LONG_HEADING) }, heading),
    note && h("p.note", { class: loud && "loud" }, floor && [h("b.badge", null, floor), " "], note));

export function banner() {
  const { online, view } = state;
  const key = view.stopped ? "stopped" : !online ? "offline" : view.paused ? "paused" : null;
  return key && h("p.banner", { class: key }, word(key));
}

export const refusal = ({ refused, seats }) =>
  word(seats.some((it) => it.name === refused) ? "refused_seat" : "refused_name", { name: refused });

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

const onPhone = () =>
  h("svg.on-phone", { viewBox: "0 0 10 14", role: "img", "aria-label": word("on_phone") },
    h("rect", { x: 1, y: 1, width: 8, height: 12, rx: 2 }),
    h("path", { d: "M1.5,10.5h7v1.5h-7zM4,3h2" }));

export function scores(board) {
  const row = (it) =>
    h("li", { class: `${colour(it)} ${it.active ? "active" : ""}`, "data-key": it.name },
      h("span.who", null, h("bdi", null, it.name), " ", it.detail && h("small", null, it.detail)),
      it.phone && onPhone(),
      it.badge && h("span.badge", { class: it.badge }, word(`badge_${it.badge}`)),
      it.errors != null && h("span.marks", null, it.call && h("span.badge", null, `${word("call")} ${it.call}`), errors(it.errors)),
      it.score != null && h("b.score", null, String(it.score).replace("-", "−"), unseen(` ${word("points")}`)));
  return h("ul", null, board.map(row));
}

export function board({ board }) {
  return board?.length > 0 &&
    h("section.board", { "aria-labelledby": "board", class: board.length > 6 && "crowded" },
      h("h2", { id: "board" }, word(board[0].score == null ? "players" : "scores")),
      scores(board));
}

export const roster = ({ seats }) =>
  seats.length > 0 && h("ul.roster", null, seats.map((it) =>
    h("li", { class: `${colour(it)} ${it.taken ? "joined" : ""}`, "data-key": it.name },
      h("bdi", null, it.name), " ", it.taken ? onPhone() : h("small", null, word("not_joined")))));

export const caption = (it) =>
  h("p.caption", { class: `${it.host ? "host" : "heard"} ${bulk(it.text, LONG_CAPTION)}`, "data-key": it.id },
    h("b", null, it.host ? word("host") : (it.who ?? word("someone"))), " ", it.text);

// The host's last words and what was heard since, or the last few things heard.
export function captions({ captions, reveal, question }, most) {
  const repeats = (it) => it.reveals && reveal?.card && !question;
  const last = captions.slice(Math.max(captions.findLastIndex((it) => it.host), 0)).filter((it) => !repeats(it)).slice(-most);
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
