// A game's links, its dice commitment and a player's preferences. The server keeps only digests of
// the links, so this browser stores the tokens that it gave out.

import { announce } from "./announcements.js";
import { confirmDialog, oneAtATime, toast } from "./dialogs.js";
import { fill, html } from "./dom.js";
import { post, send } from "./requests.js";
import { UMPIRE } from "./seats.js";
import { readStored, writeStored } from "./storage.js";
import { words } from "./words.js";

const TOKENS_KEPT = 30;

/** @typedef {import("sangar/server/payloads").Sharing} Sharing */

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function keepTokens(id, tokens) {
  writeStored(`links.${id}`, [...new Set([...tokens, ...tokensOf(id)])].slice(0, TOKENS_KEPT));
}

/**
 * Goes to a game in which this browser has just taken a seat.
 * @param {import("sangar/server/payloads").Seated & Partial<import("sangar/server/payloads").GameLinks> & {randomness?: string}} game
 * @param {string} randomness
 */
export function openGame({ id, tokens, invitations = {}, randomness: first }, randomness) {
  keepTokens(id, [...Object.values(tokens), ...Object.values(invitations)]);
  if (first || Object.keys(tokens).length) writeStored(`randomness.${id}`, first ?? randomness);
  location.assign(`/games/${id}`);
}

/**
 * @param {string} id
 * @param {"games" | "campaigns"} [of] A campaign's has only the links.
 * @returns {Promise<Sharing>}
 */
export function sharingOf(id, of = "games") {
  return post(`/ui/${of}/${id}/sharing`, { tokens: tokensOf(id) });
}

/**
 * @param {string} id
 * @param {import("sangar/server/payloads").SeatLinks} sharing
 * @param {Record<string, string>} sides Each seat's name.
 * @param {() => unknown} changed
 * @param {"games" | "campaigns"} [of] What the id names.
 */
export function linksOf(id, { links, address, local }, sides, changed, of = "games") {
  const rows = links.map((link) => {
    const kind = link.hands_on ? "hand-on" : link.kind;
    const isUmpires = link.side === UMPIRE && kind !== "spectator";
    const title = words(isUmpires ? `page.umpire.link.${kind}` : `page.link.${kind}`, {
      side: sides[link.side],
    });
    const url = link.token && `${address ?? location.origin}/join#${link.token}`;
    const field = url && html("input", { readonly: true, value: url, "aria-label": title });
    const make = async () => {
      const question = words(
        link.kind === "seat" ? "page.link.replace-seat-question" : "page.link.replace-question",
      );
      if (link.made && !(await confirmDialog(question, words("page.link.replace")))) return;
      try {
        /** @type {import("sangar/server/payloads").NewToken} */
        const made = await post(`/ui/${of}/${id}/links`, link);
        keepTokens(id, [made.token]);
      } finally {
        await changed(); // even if the reply was lost, the old link may have been revoked
      }
    };
    return html(
      "div",
      {
        class: "link",
        "data-kind": kind,
        "data-seat": link.side,
        role: "group",
        "aria-label": title,
      },
      html("strong", {}, title),
      html("small", {}, words(`page.link.${kind}-detail`)),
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
 * For a game that is on the club page.
 * @param {string} id
 * @param {Sharing} sharing
 * @param {() => unknown} changed
 */
export function listingOf(id, { listed, links }, changed) {
  if (!listed || !links.length) return null;
  const onclick = oneAtATime(async () => {
    await post(`/ui/games/${id}/unlist`, {});
    await changed();
  });
  return html(
    "div",
    { class: "seat" },
    html("span", {}, html("a", { href: "/club" }, words("page.club.listed"))),
    html("button", { type: "button", onclick }, words("page.club.unlist")),
  );
}

/**
 * Shows the dice commitment, with a warning if it differs from the one first seen.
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

/**
 * The fields for a player's name and notices.
 * @param {string} id
 * @param {Sharing} sharing
 */
export function preferencesOf(id, sharing) {
  const unsaved = unsavedKey(id);
  /** @type {{player: string, notify: string} | null} */
  const typed = readStored(unsaved, null);
  const { player, notify, notices } = { ...sharing, .../** @type {object} */ (typed ?? {}) };
  const name = html("input", { value: player, maxlength: 40, autocomplete: "nickname" });
  const channels = ["", ...notices].map((value) =>
    html("option", { value, selected: value === notify }, value || words("page.players.no-notice")),
  );
  const channel = html("select", { name: "notify" }, ...channels);
  const outcome = html("small", { role: "status" });
  const again = html("button", { type: "button", hidden: true }, words("page.try-again"));
  const save = async () => {
    writeStored("player", name.value);
    oninput();
    again.hidden = true;
    try {
      await savePreferences(id);
      fill(outcome, words("page.players.saved"));
    } catch (error) {
      fill(outcome, words("page.players.not-saved"));
      again.hidden = false;
      throw error;
    }
  };
  const oninput = () => {
    writeStored(unsaved, { player: name.value, notify: channel.value });
    fill(outcome);
  };
  again.addEventListener("click", save);
  if (typed) save();
  return html(
    "div",
    { class: "preferences", oninput, onchange: save },
    html("label", { class: "field" }, words("page.players.name"), name),
    notices.length > 0 && html("label", { class: "field" }, words("page.players.notice"), channel),
    html("p", {}, outcome, again),
  );
}

/**
 * Sends any preferences that are not saved yet.
 * @param {string} id
 */
export async function savePreferences(id) {
  const chosen = readStored(unsavedKey(id), null);
  if (!chosen) return;
  await send("PUT", `/ui/games/${id}/preferences`, chosen);
  const typedSince = JSON.stringify(readStored(unsavedKey(id), null)) !== JSON.stringify(chosen);
  if (!typedSince) writeStored(unsavedKey(id), null);
}

/** @param {string} id */
function unsavedKey(id) {
  return `unsaved-preferences.${id}`;
}
