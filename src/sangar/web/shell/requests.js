// Asking the server.

import { words } from "./words.js";

export class ServerError extends Error {
  /**
   * @param {string} message Already in the reader's language.
   * @param {number} status Zero when the server did not answer.
   * @param {string | null} rule
   */
  constructor(message, status, rule = null) {
    super(message);
    this.status = status;
    this.rule = rule;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A file, or else data to send as JSON.
 */
export async function send(method, path, body) {
  const asJson = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, {
    method,
    ...(body instanceof Blob ? { body } : asJson),
  }).catch(() => Promise.reject(new ServerError(words("page.offline"), 0)));
  if (response.ok) return response;
  const { message, rule } = await response.json().catch(() => ({}));
  throw new ServerError(message ?? words("page.failed"), response.status, rule);
}

/** @param {string} path */
export async function get(path) {
  return (await send("GET", path)).json();
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  return (await send("POST", path, body)).json();
}
