// The button that switches language.

const A_YEAR = 365 * 24 * 60 * 60;

for (const button of document.querySelectorAll("button")) {
  const cookie = button.dataset.languageCookie;
  if (!cookie) continue;
  button.addEventListener("click", () => {
    document.cookie = `${cookie}=${button.lang}; path=/; max-age=${A_YEAR}; samesite=strict`;
    location.reload();
  });
}

export {};
