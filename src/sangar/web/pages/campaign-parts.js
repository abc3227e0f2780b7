// What the pages about campaigns have in common: the map of the route, and the link to print.

import { usualPaper } from "../shell/printing.js";

/** A map that is wider than the screen starts with the next battle in view. */
export function scrollRouteToBattle() {
  for (const map of document.querySelectorAll("[data-focus]")) {
    const across = Number(map.getAttribute("data-focus"));
    map.scrollLeft = across * map.scrollWidth - map.clientWidth / 2;
  }
}

export function printOnUsualPaper() {
  for (const link of document.querySelectorAll("a[data-print]")) {
    if (link instanceof HTMLAnchorElement) link.search = `paper=${usualPaper()}`;
  }
}
