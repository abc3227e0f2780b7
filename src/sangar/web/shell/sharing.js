// A game's links, and the seal on its dice. The server keeps only digests of the links, so this
// browser remembers those that it gave out.

import { announce } from "./announcements.js";
import { confirmDialog, oneAtATime, toast } from "./dialogs.js";
import { html } from "./dom.js";
import { post } from "./requests.js";
import { readStored, writeStored } from "./storage.js";
import { words } from "./words.js";

const TOKENS_KEPT = 10;

/** @typedef {{kind: "invitation" | "seat" | "spectator", side: string, made: boolean, token: string | null}} Link */

/**
 * @typedef {object} Sharing
 * @property {boolean} started
 * @property {boolean} local
 * @property {string | null} address Where others find this server, if not where this page did.
 * @property {Link[]} links
 * @property {string | null} commitment
 * @property {string | null} player
 * @property {string | null} notify
 * @property {string[]} notices
 */

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function keepTokens(id, tokens) {
  writeStored(`links.${id}`, [...new Set([...tokens, ...tokensOf(id)])].slice(0, TOKENS_KEPT));
}

/**
 * Goes to a game in which this browser has just taken a seat.
 * @param {{id: string, tokens: Record<string, string>, invitations?: Record<string, string>, randomness?: string}} game
 * @param {string} randomness
 */
export function openGame({ id, tokens, invitations = {}, randomness: first }, randomness) {
  keepTokens(id, [...Object.values(tokens), ...Object.values(invitations)]);
  if (first || Object.keys(tokens).length) writeStored(`randomness.${id}`, first ?? randomness);
  location.assign(`/games/${id}`);
}

/**
 * @param {string} id
 * @returns {Promise<Sharing>}
 */
export function sharingOf(id) {
  return post(`/ui/games/${id}/sharing`, { tokens: tokensOf(id) });
}

/**
 * @param {string} id
 * @param {Sharing} sharing
 * @param {Record<string, string>} sides Their names.
 * @param {() => unknown} changed
 */
export function linksOf(id, { links, address, local }, sides, changed) {
  const rows = links.map((link) => {
    const title = words(`page.link.${link.kind}`, { side: sides[link.side] });
    const url = link.token && `${address ?? location.origin}/join#${link.token}`;
    const field = url && html("input", { readonly: true, value: url, "aria-label": title });
    const make = async () => {
      const question = words(
        link.kind === "seat" ? "page.link.replace-seat-question" : "page.link.replace-question",
      );
      if (link.made && !(await confirmDialog(question, words("page.link.replace")))) return;
      try {
        keepTokens(id, [(await post(`/ui/games/${id}/links`, link)).token]);
      } finally {
        await changed(); // with the reply lost, the link on show may be dead all the same
      }
    };
    return html(
      "div",
      { class: "link", "data-kind": link.kind, role: "group", "aria-label": title },
      html("strong", {}, title),
      html("small", {}, words(`page.link.${link.kind}-detail`)),
      html(
        "div",
        {},
        field,
        field && copyButton(field, link.kind === "invitation"),
        html(
          "button",
          { type: "button", onclick: oneAtATime(make) },
          words(url ? "page.link.replace" : "page.link.make"),
        ),
      ),
    );
  });
  return [
    local && links.length > 0 && html("p", { class: "why" }, words("page.link.local")),
    ...rows,
  ];
}

/**
 * It says so if the server ever shows another seal than it did at first.
 * @param {string} id
 * @param {string | null} commitment
 */
export function diceCommitmentOf(id, commitment) {
  const first = readStored(`seal.${id}`, commitment);
  if (!first) return null;
  writeStored(`seal.${id}`, first);
  const randomness = readStored(`randomness.${id}`, "");
  return html(
    "details",
    { class: "seal", open: first !== commitment },
    html("summary", {}, words("page.seal.title")),
    first !== commitment && html("p", { class: "why" }, words("page.seal.changed")),
    html("p", {}, words("page.seal.detail")),
    html("code", {}, first),
    randomness && html("p", {}, words("page.seal.randomness"), " ", html("code", {}, randomness)),
  );
}

/**
 * @param {string} id
 * @returns {string[]}
 */
function tokensOf(id) {
  return readStored(`links.${id}`, []);
}

/**
 * @param {HTMLInputElement} field
 * @param {boolean} primary
 */
function copyButton(field, primary) {
  const button = html("button", { type: "button", class: primary && "primary" });
  button.textContent = words("page.link.copy");
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // A page that came over plain HTTP is given no clipboard, and a browser may refuse it.
      if (!document.execCommand("copy")) return toast(words("page.link.not-copied"));
    }
    announce((button.textContent = words("page.link.copied")));
    button.focus();
  });
  return button;
}
