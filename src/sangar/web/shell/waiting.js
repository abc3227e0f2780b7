// The sign that a request is taking long.

import { fill, html } from "./dom.js";
import { words } from "./words.js";

const SLOW_MILLISECONDS = 1000;

// As a popover it shows over any dialog.
const sign = html("div", { id: "waiting", role: "status", popover: "manual" });
let slowRequests = 0;

/**
 * @template T
 * @param {Promise<T>} request
 */
export async function showingWait(request) {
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
