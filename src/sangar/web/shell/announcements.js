// Announcements for screen readers. One live region keeps them in order, whichever tab is open.

import { find, html } from "./dom.js";

const LINES_KEPT = 30;
const SILENT = ".rule, [aria-hidden=true], button, label, .picker, .hint, .chart";
const SENTENCES = "h2, h3, p, li, figcaption";

/** @param {string} text */
export function announce(text) {
  if (!text) return;
  const region = find("#announcements");
  region.append(html("p", {}, text));
  if (region.children.length > LINES_KEPT) region.firstChild?.remove();
}

/**
 * The text of a card or a log line, without its controls, links and charts.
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
