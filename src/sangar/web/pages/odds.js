// The odds calculator. The server works the odds out; the address keeps the question.

import { announce, spokenText } from "../shell/announcements.js";
import { cardOf } from "../shell/card.js";
import { embeddedJson, fill, find } from "../shell/dom.js";
import { get } from "../shell/requests.js";

/** @typedef {import("sangar/interfaces/payloads").Card} Card */

/** @type {import("sangar/server/routes/real_table").OddsData} */
const { game, kind, list, scenario, card } = embeddedJson("page-data");
const form = find("#question", HTMLFormElement);
let asked = 0;

/**
 * The chance and the first bars stay in view, and the reasons follow the form.
 * @param {Partial<Card>} card
 */
function show({ why, lead, charts = [], notes }) {
  const verdict = { title: "", why, lead, charts: charts.slice(0, 1) };
  const working = { title: "", notes, charts: charts.slice(1) };
  for (const [id, part] of Object.entries({ verdict, working })) {
    const element = cardOf(part, {}, null);
    element.querySelector("header")?.remove();
    fill(find(`#${id}`), element).hidden = !element.children.length;
  }
}

function answers() {
  const query = new URLSearchParams({ ...(list && { list }), ...(scenario && { scenario }) });
  for (const [key, value] of new FormData(form)) query.set(key, String(value));
  for (const field of form.querySelectorAll("[data-needs]")) {
    field.toggleAttribute("hidden", !query.get(field.getAttribute("data-needs") ?? ""));
  }
  return query;
}

form.addEventListener("change", async () => {
  const [query, number] = [answers(), ++asked];
  history.replaceState(null, "", `?game=${game}&kind=${kind}&${query}`);
  /** @type {Partial<Card>} */
  let card = {}; // odds that answer an older question must not stay up
  try {
    card = await get(`/ui/odds/${game}/${kind}?${query}`);
  } finally {
    if (number === asked) {
      show(card);
      announce(spokenText(find("#verdict")));
    }
  }
});

answers();
show(card);
