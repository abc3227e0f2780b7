// HTTP requests to the server, their errors, and the indicator shown while one is slow.

import { fill, html } from "./dom.js";
import { readStored, writeStored } from "./storage.js";
import { words } from "./words.js";

/** @typedef {import("sangar/server/routes/error_replies").ErrorReply} ErrorReply */

/** On a dead connection a request would otherwise block the queue for minutes. */
const TIMEOUT_SECONDS = 60;
/** For this long, a repeated request to create a game counts as a retry. */
const REPEAT_MS = 10 * 60 * 1000;
/** A proxy's statuses for a server that is down. */
const GATEWAY_FAILURES = [502, 503, 504];

export class ServerError extends Error {
  /**
   * @param {string} message Already in the reader's language.
   * @param {number} status Zero when the server did not answer.
   * @param {Partial<ErrorReply>} details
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
 * @property {boolean} [quiet] Shows no waiting indicator.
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
  const { quiet = false, seconds = TIMEOUT_SECONDS, headers = {} } = options;
  const limit = new AbortController();
  const giveUp = () => limit.abort();
  const asJson = {
    body: JSON.stringify(body),
    // Firefox would not use a preloaded reply for a request that has this header.
    headers: body ? { "Content-Type": "application/json", ...headers } : headers,
    signal: limit.signal,
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  const sending = fetch(path, { method, ...(body instanceof Blob ? { body, headers } : asJson) });
  const response = await (quiet ? sending : withWaitIndicator(sending)).catch(noAnswer);
  clearTimeout(timer);
  setTimeout(giveUp, TIMEOUT_SECONDS * 1000); // for the rest of the reply
  if (response.ok) return response;
  /** @type {Partial<ErrorReply>} */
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
 * Creates a game, with an idempotency key. Until the page navigates to that game, a repeat (even
 * after a reload) gives the same game, and the reply has the first attempt's `randomness`.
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
  const attempt = last.request === request && fresh.time - last.time < REPEAT_MS ? last : fresh;
  writeStored("making", attempt);
  const sent = file ? body : { ...body, randomness: attempt.randomness };
  const reply = await post(path, sent, { headers: { "Idempotency-Key": attempt.receipt } });
  window.addEventListener("pagehide", () => writeStored("making", null), { once: true });
  return attempt === fresh ? reply : { ...reply, randomness: attempt.randomness };
}

/** 128 random bits, in hexadecimal. */
export function randomText() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {never} */
function noAnswer() {
  throw new ServerError(words("page.no-answer"), 0);
}

const SLOW_MILLISECONDS = 1000;

// A popover, so that it shows over any dialog.
const indicator = html("div", { id: "waiting", role: "status", popover: "manual" });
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
    document.body.append(indicator);
    indicator.showPopover();
    fill(indicator, words("page.waiting"));
  }, SLOW_MILLISECONDS);
  try {
    return await request;
  } finally {
    clearTimeout(timer);
    if (slow && !--slowRequests) fill(indicator).remove();
  }
}
