import "../shell/dialogs.js";
import { embedded, fill, find } from "../shell/dom.js";
import { keepTyped } from "../shell/fields.js";
import { enter, sealOf } from "../shell/links.js";
import { recall, remember } from "../shell/memory.js";
import { muster } from "../shell/mustering.js";
import { post, randomText } from "../shell/requests.js";

/** @type {import("../shell/mustering.js").Mustering & {id: string, commitment: string}} */
const data = embedded("page-data");
const player = find("#player input", HTMLInputElement);
keepTyped(player, "player");
const armies = await muster(data, sit);

async function sit() {
  // Made only now that the seal has been seen, so the server could not fit its secret to it.
  // A second try keeps it, since the first may have arrived.
  const randomness = recall(`randomness.${data.id}`, "") || randomText();
  remember(`randomness.${data.id}`, randomness);
  remember(`remind-of-link.${data.id}`, true);
  const army = armies.chosen()?.armies[data.buyers[0]];
  const claim = { player: player.value, randomness, army };
  enter(await post(`/ui/games/${data.id}/seat`, claim), randomness);
}

fill(find("#seal"), sealOf(data.id, data.commitment));
armies.buyFor(data.buyers);
