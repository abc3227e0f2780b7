// The page on which an invited player takes a seat.

import { embeddedJson, fill, find } from "../shell/dom.js";
import { armyForm } from "./army-form.js";
import { post, randomText } from "../shell/requests.js";
import { diceCommitmentOf, openGame } from "../shell/sharing.js";
import { persistInput, readStored, writeStored } from "../shell/storage.js";
import "../shell/dialogs.js";

/** @type {import("sangar/server/services/new_games").LobbyData} */
const data = embeddedJson("page-data");
const player = find("#player input", HTMLInputElement);
persistInput(player, "player");
const armies = await armyForm(data, takeSeat);

async function takeSeat() {
  // Made only now that the commitment has been shown, so the server could not fit its secret to it.
  // A second try keeps it, since the first may have arrived.
  const randomness = readStored(`randomness.${data.id}`, "") || randomText();
  writeStored(`randomness.${data.id}`, randomness);
  writeStored(`remind-of-link.${data.id}`, true);
  const army = armies.chosen()?.armies[data.buyers[0]];
  /** @satisfies {import("sangar/server/bodies").Claim} */
  const claim = { player: player.value, randomness, army };
  openGame(await post(`/ui/games/${data.id}/seat`, claim), randomness);
}

fill(find("#seal"), diceCommitmentOf(data.id, data.commitment));
armies.buyFor(data.buyers);
