// What a screen reader is told. There is one voice, so that things are heard in their order, and
// whichever tab is open.

import { find, html } from "./dom.js";

const LINES_KEPT = 30;
const SILENT = ".rule, [aria-hidden=true], button, label, .picker, .hint, .chart";
const SENTENCES = "h2, h3, p, li, figcaption";

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const voice = find("#voice");
  voice.append(html("p", {}, text));
  if (voice.children.length > LINES_KEPT) voice.firstChild?.remove();
}

/**
 * The gist of a card or a line of the log: without its controls, links and charts.
 * @param {Node} node
 * @returns {string}
 */
export function spokenText(node) {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.matches(SILENT)) return "";
  if (node.matches("[role=img]")) return `${node.ariaLabel};`;
  const text = [...node.childNodes].map(spokenText).join(" ").replace(/\s+/g, " ").trim();
  return node.matches(SENTENCES) && /[^.?!…:]$/.test(text) ? `${text}.` : text;
}
