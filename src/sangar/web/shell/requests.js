// Asking the server.

import { fill, html } from "./dom.js";
import { readStored, writeStored } from "./storage.js";
import { words } from "./words.js";

/** On a dead line a request would wait for minutes, and all the others behind it. */
const PATIENCE_SECONDS = 60;
/** Any later, the same request is taken as a wish for another game. */
const REPEAT_MS = 10 * 60 * 1000;
/** What a proxy says for a server that is down. */
const GATEWAY_FAILURES = [502, 503, 504];

export class ServerError extends Error {
  /**
   * @param {string} message Already in the reader's language.
   * @param {number} status Zero when the server did not answer.
   * @param {{rule?: string | null, wanted?: import("./types.js").Wanted}} details
   */
  constructor(message, status, { rule = null, wanted } = {}) {
    super(message);
    this.status = status;
    this.rule = rule;
    this.wanted = wanted;
  }

  /** The request may or may not have been carried out. */
  get unanswered() {
    return this.status === 0;
  }
}

/**
 * @typedef {object} Options
 * @property {boolean} [quiet] Nobody waits for it, or the caller shows a sign of its own.
 * @property {number} [seconds] How long to wait for the reply to begin.
 * @property {Record<string, string>} [headers]
 */

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or else data to send as JSON.
 * @param {Options} [options]
 */
export async function send(method, path, body, options = {}) {
  const { quiet = false, seconds = PATIENCE_SECONDS, headers = {} } = options;
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  const asJson = {
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...headers },
    signal: limit.signal,
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  const sending = fetch(path, { method, ...(body instanceof Blob ? { body, headers } : asJson) });
  const response = await (quiet ? sending : withWaitIndicator(sending)).catch(noAnswer);
  clearTimeout(timer);
  setTimeout(giveUp, PATIENCE_SECONDS * 1000); // for the rest of the reply
  if (response.ok) return response;
  const { message, ...details } = await response.json().catch(() => ({}));
  if (!message && GATEWAY_FAILURES.includes(response.status)) noAnswer();
  throw new ServerError(message ?? words("page.failed"), response.status, details);
}

/**
 * @param {string} path
 * @param {Options} [options]
 */
export async function get(path, options) {
  return (await send("GET", path, undefined, options)).json().catch(noAnswer);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {Options} [options]
 */
export async function post(path, body, options) {
  const response = await send("POST", path, body, options);
  return response.status === 204 ? null : response.json().catch(noAnswer);
}

/**
 * Makes a game that the page then goes to. Until it has gone there, the same request again, even
 * after a reload, gives the same game. The reply then has the `randomness` of the first try.
 * @param {string} path
 * @param {File | Record<string, unknown>} body
 */
export async function postOnce(path, body) {
  const file = body instanceof File;
  /** @type {Record<string, unknown>} */
  const fields = file ? { changed: body.lastModified } : body;
  const { randomness, dice, ...terms } = fields; // a second try may bring other dice
  const request = JSON.stringify([path, terms]);
  const fresh = { request, randomness, receipt: randomText(), time: Date.now() };
  const last = readStored("making", fresh);
  const making = last.request === request && fresh.time - last.time < REPEAT_MS ? last : fresh;
  writeStored("making", making);
  const sent = file ? body : { ...body, randomness: making.randomness };
  const reply = await post(path, sent, { headers: { "Idempotency-Key": making.receipt } });
  window.addEventListener("pagehide", () => writeStored("making", null), { once: true });
  return making === fresh ? reply : { ...reply, randomness: making.randomness };
}

/** 128 bits that no one can foresee. */
export function randomText() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {never} */
function noAnswer() {
  throw new ServerError(words("page.no-answer"), 0);
}

// The sign that a request is taking long.

const SLOW_MILLISECONDS = 1000;

// As a popover it shows over any dialog.
const sign = html("div", { id: "waiting", role: "status", popover: "manual" });
let slowRequests = 0;

/**
 * @template T
 * @param {Promise<T>} request
 */
export async function withWaitIndicator(request) {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    if (slowRequests++) return;
    document.body.append(sign);
    sign.showPopover();
    fill(sign, words("page.waiting"));
  }, SLOW_MILLISECONDS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    if (slow && !--slowRequests) fill(sign).remove();
  }
}
