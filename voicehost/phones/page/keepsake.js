// The evening as one page to keep. It is made here, so it can still be saved after the host has stopped.

import { h, word } from "./dom.js";
import { scores } from "./parts.js";
import { revealed } from "./reveal.js";

// The file runs no script and loads nothing, wherever it is opened.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

function save(album) {
  const today = new Date();
  const head = h("head", null,
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { "http-equiv": "Content-Security-Policy", content: POLICY }),
    h("title", null, word("keepsake_title")));
  const games = album.map((it) =>
    h("article", null, h("h2.game", null, it.game), h("div.board", null, scores(it.board)), it.reveals.map((one) => revealed(one))));
  const lang = document.documentElement.lang;
  const date = today.toLocaleDateString(lang, { dateStyle: "long" });
  const body = h("body", null, h("main.keepsake", null, h("h1", null, word("keepsake_title"), " ", h("small", null, date)), games));
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  const page = `<!doctype html><html lang="${lang}"><head>${head.innerHTML}<style>${rules.join("\n")}</style></head>${body.outerHTML}</html>`;
  const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  h("a", { href, download: word("keepsake_file", { date: today.toLocaleDateString("sv") }) }).click();
}

export const keepsake = ({ album }) =>
  album?.length > 0 && h("div.row.keep", null, h("button", { onclick: () => save(album) }, word("keepsake")));
