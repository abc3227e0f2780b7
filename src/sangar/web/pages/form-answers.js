// A form's answers, kept by the tab through a reload, another language, or a visit to another page.

import { tabStorage } from "../shell/storage.js";

/**
 * Only what the player changed is kept, so that the rest follows each page's own defaults.
 * @param {HTMLFormElement} form
 * @param {string} key Forms with the same key share their answers.
 */
export function keepAnswers(form, key) {
  /** @type {Record<string, string | boolean | undefined>} */
  const answers = tabStorage.readStored(`form.${key}`, {});
  const inputs = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  for (const input of inputs) {
    const answer = answers[nameOf(input)];
    if (answer === undefined) continue;
    if (input instanceof HTMLSelectElement) {
      if ([...input.options].some(({ value }) => value === answer)) input.value = String(answer);
    } else if (input.type === "checkbox") input.checked = Boolean(answer);
    else if (input.type !== "radio") input.value = String(answer);
    else if (input.value === answer) input.checked = true;
  }
  for (const input of inputs) {
    const keep = () => {
      const isBox = input instanceof HTMLInputElement && input.type === "checkbox";
      answers[nameOf(input)] = isBox ? input.checked : input.value;
      tabStorage.writeStored(`form.${key}`, answers);
    };
    input.addEventListener("input", keep);
    // It may have been chosen before this script had loaded.
    if (input instanceof HTMLInputElement && input.checked && !input.defaultChecked) keep();
  }
}

/** @param {string} key */
export function forgetAnswers(key) {
  tabStorage.writeStored(`form.${key}`, {});
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
function nameOf({ name, type, value, dataset }) {
  return type === "checkbox" ? `${name} ${dataset.switch ?? value}` : name;
}
