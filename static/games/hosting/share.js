// Hands the game's link to the phone's share sheet, or else to the clipboard.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-share]");
  if (!button) return;
  const field = document.querySelector("#link");
  field.select();
  if (navigator.share) return navigator.share({ title: button.dataset.share, url: field.value }).catch(() => {});
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
});

if (navigator.share || navigator.clipboard) document.querySelector("[data-share]").hidden = false;
