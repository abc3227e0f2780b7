// What the pages that print have in common.

import { readStored } from "./storage.js";

const LETTER_COUNTRIES = ["US", "CA", "MX", "CL", "CO", "VE", "PH"];

/** @returns {string} The paper last chosen, or else the one of the browser's country. */
export function usualPaper() {
  const country = navigator.language.split("-").at(-1) ?? "";
  return readStored("paper", LETTER_COUNTRIES.includes(country) ? "letter" : "a4");
}

/**
 * @param {Response} reply With a PDF.
 * @returns {string} Which of its text could not be printed, if any.
 */
export function printNotice(reply) {
  return decodeURIComponent(reply.headers.get("Sangar-Notice") ?? "");
}
