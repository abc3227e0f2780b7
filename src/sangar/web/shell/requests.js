// Asking the server.

import { words } from "./words.js";

/** On a dead line a request would wait for minutes, and all the others behind it. */
const PATIENCE_SECONDS = 60;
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
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or else data to send as JSON.
 */
export async function send(method, path, body) {
  const asJson = {
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
    signal: AbortSignal.timeout(PATIENCE_SECONDS * 1000),
  };
  const content = body instanceof Blob ? { body } : asJson;
  const response = await fetch(path, { method, ...content }).catch(noAnswer);
  if (response.ok) return response;
  const { message, ...details } = await response.json().catch(() => ({}));
  if (!message && GATEWAY_FAILURES.includes(response.status)) noAnswer();
  throw new ServerError(message ?? words("page.failed"), response.status, details);
}

/** @param {string} path */
export async function get(path) {
  return (await send("GET", path)).json().catch(noAnswer);
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  const response = await send("POST", path, body);
  return response.status === 204 ? null : response.json().catch(noAnswer);
}

/** 128 bits that no one can foresee. */
export function randomText() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {never} */
function noAnswer() {
  throw new ServerError(words("page.offline"), 0);
}
