// Translates the scripts' sentences, from the same catalogue as the server's.

import { embeddedJson } from "./dom.js";

/** @type {Record<string, string>} */
const templates = embeddedJson("script-words");

export const language = document.documentElement.lang;

/**
 * @param {string} code
 * @param {Record<string, string | number>} [params]
 */
export function words(code, params = {}) {
  return templates[code].replace(/\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) => {
    const value = params[name];
    const text = typeof value === "number" ? value.toLocaleString(language) : value;
    return one === undefined ? text : (value === 1 ? one : many).replace("#", text);
  });
}
