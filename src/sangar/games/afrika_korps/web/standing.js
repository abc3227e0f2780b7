// The card on which a seat gives its standing orders for opportunity fire.

import { words } from "/web/shell/words.js";

/** @typedef {"ask" | "hold" | number} Policy */
/** @typedef {{usual: Policy, exceptions: Record<string, Policy>}} Orders */

/** @type {Policy[]} */
const POLICIES = ["ask", "hold", 10, 25, 50];

/**
 * @param {import("/web/shell/types.js").Shell} shell
 * @param {string[]} units Those to offer an exception for, besides the ones that have one.
 * @param {Orders} [change]
 * @returns {Promise<void>}
 */
export async function showStandingOrders(shell, units, change) {
  /** @type {{side: string, orders: Orders}} */
  const { side, orders } = await shell.standingOrders(change);

  /** @type {(label: string, now: Policy | null, choices: (Policy | null)[], amended: (policy: any) => Orders) => import("/web/shell/types.js").Picker} */
  const picker = (label, now, choices, amended) => ({
    label,
    options: choices.map((policy) => ({
      label: labelOf(policy),
      on: policy === now,
      pick: () => showStandingOrders(shell, units, amended(policy)),
    })),
  });

  const exceptions = [...new Set([...units, ...Object.keys(orders.exceptions)])].map((id) =>
    picker(
      shell.data.names.piece[id],
      orders.exceptions[id] ?? null,
      [null, ...POLICIES],
      (policy) => {
        const all = Object.entries({ ...orders.exceptions, [id]: policy });
        return { ...orders, exceptions: Object.fromEntries(all.filter(([, own]) => own !== null)) };
      },
    ),
  );
  shell.showCard({
    title: words("page.hex.standing-title", { side: shell.data.names.side[side] }),
    side,
    pickers: [
      picker(words("page.hex.all-units"), orders.usual, POLICIES, (usual) => ({
        ...orders,
        usual,
      })),
      ...exceptions,
    ],
    notes: [{ text: words("page.hex.standing-help"), rule: "standing-orders" }],
    hint: words("page.hex.standing-hint"),
  });
}

/** @param {Policy | null} policy */
function labelOf(policy) {
  if (typeof policy === "number") return words("page.hex.threshold", { percent: policy });
  return words(`page.hex.${policy ?? "usual"}`);
}
