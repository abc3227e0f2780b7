// The new-game page: its choices, the preview of the battle, and starting the game.

import { withFirstDice } from "../shell/dice-entry.js";
import { embeddedJson, find } from "../shell/dom.js";
import { forgetAnswers, keepAnswers } from "./form-answers.js";
import { armyForm } from "./army-form.js";
import { clockAndListing, clubSeating, showClubForm } from "./club-form.js";
import { postOnce, randomText, send } from "../shell/requests.js";
import { openGame } from "../shell/sharing.js";
import { persistInput, readStored, tabStorage, writeStored } from "../shell/storage.js";
import { words } from "../shell/words.js";
import "../shell/dialogs.js";

/** No bot can have these names. */
const [FRIEND, CLUB] = [":friend", ":club"];

/** @type {import("sangar/server/services/new_games").NewGameData} */
const data = embeddedJson("page-data");
const form = find("#new-game", HTMLFormElement);
const fog = find('[data-switch="fog_of_war"]', HTMLInputElement);
const ownDice = find("#own-dice input", HTMLInputElement);
const answers = `new-game.${data.game}`;
// The editor asks through the browser's store, so that no link from elsewhere can start a game.
const startAtOnce = readStored("start-at-once", "") === data.scenario;
restoreAnswers();
showFog();
let termsAsked = "";
const armies = await armyForm(data, begin, (chosen, id) => (id ? showId(id) : showRules(chosen)));

/** The form's answers are kept until they start a game, and after that only for Back. */
function restoreAnswers() {
  const [arrival] = performance.getEntriesByType("navigation");
  const fresh = arrival instanceof PerformanceNavigationTiming && arrival.type === "navigate";
  if (startAtOnce || (fresh && tabStorage.readStored(`${answers}.used`, false)))
    forgetAnswers(answers);
  const inUse = () => tabStorage.writeStored(`${answers}.used`, false);
  inUse();
  window.addEventListener("pageshow", ({ persisted }) => persisted && inUse());
  keepAnswers(form, answers);
  if (fresh) takeSuggestion();
  persistInput(find("#player input", HTMLInputElement), "player");
}

/** The home page's suggestions name a side and an opponent in the address. */
function takeSuggestion() {
  const asked = new URLSearchParams(location.search);
  for (const radio of form.querySelectorAll("input[type=radio]")) {
    if (radio instanceof HTMLInputElement && asked.get(radio.name) === radio.value)
      radio.checked = true;
  }
}

/** @param {string} name */
function field(name) {
  return String(new FormData(form).get(name) ?? "");
}

function seating() {
  const opponent = field("opponent");
  if (opponent === CLUB) return clubSeating(Object.keys(data.sides));
  const others = Object.keys(data.sides).filter((side) => opponent && side !== field("side"));
  const bots = opponent === FRIEND ? [] : others.map((side) => [side, opponent]);
  const invite = opponent === FRIEND ? others : [];
  return { others, bots: Object.fromEntries(bots), invite, teams: {}, umpire: false };
}

/** @param {string} id */
function showId(id) {
  find("#scenario-id").textContent = id;
  find("#print", HTMLAnchorElement).href = `/print/${encodeURIComponent(id)}`;
  find("#edit", HTMLAnchorElement).href = `/workshop?from=${encodeURIComponent(id)}`;
}

/**
 * Under fog the picture hides both sides, since the player may yet choose either. Nor does it show
 * forces that have yet to be bought.
 */
function showFog() {
  const picture = `/ui/scenarios/${encodeURIComponent(data.scenario)}/picture.svg`;
  const hidden = fog.checked || (data.prices && "battle" in data.prices);
  find(".picture", HTMLImageElement).src = `${picture}?show=${hidden ? "public" : "all"}`;
  find("#fog-note").hidden = find("#own-dice-fog").hidden = !fog.checked;
  find("#own-dice-detail").hidden = ownDice.disabled = fog.checked;
  if (fog.checked) ownDice.checked = false;
}

/**
 * Keeps the rules in force in step with the points and the list of units.
 * @param {import("sangar/server/routes/new_game").BuyingTerms} chosen
 */
async function showRules({ points, side_points, type_list }) {
  const terms = { points, side_points, type_list };
  const asked = JSON.stringify(terms);
  if (asked === termsAsked) return;
  termsAsked = asked;
  const path = `/ui/scenarios/${encodeURIComponent(data.scenario)}/rules`;
  // Points that are half typed are refused, and the Start button says so.
  const reply = send("POST", path, terms, { quiet: true });
  const markup = await reply.then((response) => response.text()).catch(() => "");
  if (!markup || asked !== termsAsked) return;
  const { open } = find(".in-force details", HTMLDetailsElement);
  find(".in-force").outerHTML = markup;
  find(".in-force details", HTMLDetailsElement).open = open;
}

/** On a narrow screen the Start button is in sight long before these choices are. */
function showChosenSeats() {
  const chosen = [...form.querySelectorAll(".radio-cards:not([hidden])")].map((cards) =>
    ["legend", ":checked + strong"]
      .map((part) => cards.querySelector(part)?.textContent)
      .join(": "),
  );
  find("#chosen-seats").textContent = `${chosen.join(" · ")} ↓`;
}

function showSeating() {
  const [sides, isClub] = [Object.keys(data.sides), field("opponent") === CLUB];
  const isApart = isClub || field("opponent") === FRIEND;
  showClubForm(sides, { isClub, isApart, invites: true }); // its fields count only once enabled
  const { others, invite } = seating();
  showClubForm(sides, { isClub, isApart, invites: invite.length > 0 });
  find("#sides").hidden = isClub || !others.length;
  showChosenSeats();
  find("#player").hidden = !invite.length;
  find("#start").textContent = words(invite.length ? "page.invite" : "page.start");
  find("#own-dice").hidden = isApart;
  if (data.prices) find("#fog-armies").hidden = others.length > 0;
  return armies.buyFor(data.buyers.filter((side) => !others.includes(side)));
}

async function begin() {
  const boxes = [...form.querySelectorAll("input")].filter((input) => input.dataset.switch);
  const { bots, invite, teams, umpire } = seating();
  /** @satisfies {import("sangar/server/routes/new_game").NewGame} */
  const game = {
    scenario: data.scenario,
    name: field("name"),
    switches: Object.fromEntries(boxes.map((box) => [box.dataset.switch, box.checked])),
    bots,
    invite,
    player: invite.length ? field("player") : "",
    randomness: randomText(),
    club: { teams, umpire, ...clockAndListing() },
    ...armies.chosen(),
  };
  const typed = field("own-dice") && !find("#own-dice").hidden;
  /** @type {import("sangar/server/payloads").GameLinks | null} */
  const opened = await withFirstDice((dice) =>
    postOnce("/ui/games", { ...game, dice: typed ? dice : null }),
  );
  if (!opened) return false;
  tabStorage.writeStored(`${answers}.used`, true);
  const editor = tabStorage.readStored(`editor-of.${data.scenario}`, "");
  if (editor) writeStored(`editor-of.${opened.id}`, editor);
  return openGame(opened, game.randomness);
}

fog.addEventListener("change", showFog);
for (const choice of form.querySelectorAll(".radio-cards input, .club-terms select")) {
  choice.addEventListener("change", showSeating);
}
showSeating().then(() => {
  if (!startAtOnce) return;
  writeStored("start-at-once", "");
  find("#start").click();
});
