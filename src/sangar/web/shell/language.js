// The button that switches language.

const A_YEAR = 365 * 24 * 60 * 60;

for (const button of document.querySelectorAll("button")) {
  const cookie = button.dataset.languageCookie;
  if (!cookie) continue;
  // A strict cookie would be missing from a page reached by a link, but not from its requests.
  const choose = (/** @type {string} */ language) =>
    (document.cookie = `${cookie}=${language}; path=/; max-age=${A_YEAR}; samesite=lax`);
  const chosen = document.cookie.match(`(?:^|; )${cookie}=(\\w+)`);
  if (chosen) choose(chosen[1]); // some browsers keep a script's cookie for only a week
  button.addEventListener("click", () => {
    choose(button.lang);
    location.reload();
  });
}

export {};
