// Dialogs, toasts and the rulebook panel. Once this is imported, any uncaught `ServerError` is
// shown as a toast.

import { embeddedJson, fill, find, focusOn, html, set } from "./dom.js";
import { send, ServerError } from "./requests.js";
import { words } from "./words.js";

const TOAST_SECONDS = 8;

const toastBox = find("#toast");
let toastTimer = 0;

/** @param {import("./dom.js").Child[]} content With no content, the toast is cleared. */
export function toast(...content) {
  clearTimeout(toastTimer);
  placeToast();
  fill(toastBox, ...content);
  if (content.length) toastTimer = setTimeout(toast, TOAST_SECONDS * 1000);
}

/** Moves the toast into any open dialog, since all outside that is inert. */
function placeToast() {
  const open = [...document.querySelectorAll("dialog.question[open]")].at(-1);
  const home = open ?? document.querySelector("#notices") ?? document.body;
  if (toastBox.parentElement !== home) home.append(toastBox);
}

/**
 * Text, followed by a link to its rule.
 * @param {import("./types.js").Note} note
 */
export function withRuleLink({ text, rule }) {
  if (!rule) return [text];
  const href = `/rules/${embeddedGame()}/#${rule}`;
  const label = words("page.rule");
  return [
    text,
    "\u00a0",
    html("a", { class: "rule", href, title: label, "aria-label": label }, "§"),
  ];
}

/**
 * Opens a dialog, labelled by its first heading or paragraph and described by the next.
 * @param {HTMLDialogElement} element
 */
export function showModal(element) {
  const [name, description] = [...element.querySelectorAll("h2, p")].map(
    (part) => part.textContent,
  );
  document.body.append(set(element, { "aria-label": name, "aria-description": description }));
  element.showModal();
}

/**
 * @param {Node[]} content
 * @param {{value: string, label: string}[]} answers The first is the one that Enter gives.
 * @param {string} [kind]
 * @returns {Promise<string>} The answer's value, or "" if the dialog was dismissed.
 */
export function dialog(content, answers, kind = "") {
  const buttons = answers.map(({ value, label }, n) =>
    html("button", { value, class: n === 0 && "primary" }, label),
  );
  const form = html("form", { method: "dialog" }, ...content, html("footer", {}, ...buttons));
  const element = html("dialog", { class: `sheet question ${kind}` }, form);
  showModal(element);
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      placeToast();
      element.remove();
      resolve(element.returnValue);
    });
  });
}

/**
 * @param {string} question
 * @param {string} label
 * @param {Node[]} more
 */
export async function confirmDialog(question, label, ...more) {
  const answers = [
    { value: "yes", label },
    { value: "", label: words("page.cancel") },
  ];
  return (await dialog([html("p", {}, question), ...more], answers)) === "yes";
}

/**
 * Wraps a click handler so that it ignores clicks until its last call has finished.
 * @param {() => unknown} action
 */
export function oneAtATime(action) {
  let busy = false;
  return async () => {
    if (busy) return;
    busy = true;
    try {
      await action();
    } finally {
      busy = false;
    }
  };
}

/** @type {string | undefined} */
let game;

function embeddedGame() {
  return (game ??= embeddedJson("page-data").game);
}

/** @param {HTMLAnchorElement} link */
function openRule(link) {
  const panel = find("#rule-panel", HTMLDialogElement);
  const frame = find("#rule-panel iframe", HTMLIFrameElement);
  if (!panel.open) panel.showModal();
  frame.contentWindow?.location.replace(`${link.pathname}?panel${link.hash || "#"}`);
  frame.onload = () => focusRule(panel, frame);
  focusRule(panel, frame); // a rulebook that is already loaded fires no load event
}

/**
 * Focuses the rule, and makes Esc close the panel from inside the frame.
 * @param {HTMLDialogElement} panel
 * @param {HTMLIFrameElement} frame
 */
function focusRule(panel, { contentDocument: book }) {
  if (!book || !panel.open) return;
  book.onkeydown = ({ key }) => void (key === "Escape" && panel.close());
  const rule = book.getElementById(book.location.hash.slice(1)) ?? book.querySelector("h1");
  if (rule) focusOn(rule);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const link = target.closest('a[href^="/rules/"][href*="#"]');
  if (link instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    openRule(link);
  } else if (target.id === "rule-panel") {
    find("#rule-panel", HTMLDialogElement).close();
  } else if (target.id === "toast") {
    toast();
  }
});

window.addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof ServerError)) return;
  event.preventDefault();
  toast(...withRuleLink({ text: event.reason.message, rule: event.reason.rule }));
});

/**
 * Asks for a game's new name, and saves it.
 * @param {string} id
 * @param {string} name
 * @returns {Promise<boolean>} Whether it was renamed.
 */
export async function renameGame(id, name) {
  const question = words("page.rename-question");
  const input = html("input", { value: name, maxlength: 80, "aria-label": question });
  let failure = "";
  for (;;) {
    const agreed = confirmDialog(question, words("page.rename"), input);
    input.select();
    if (failure) toast(failure);
    if (!(await agreed)) return false;
    try {
      await send("PATCH", `/ui/games/${id}`, { name: input.value });
      if (failure) toast();
      return true;
    } catch (error) {
      if (!(error instanceof ServerError)) throw error;
      failure = error.message; // the dialog reopens with what was typed
    }
  }
}
