// Fits the form to the chosen game. Without this the server says what does not fit.

const form = document.querySelector("#start");

function fit() {
  const { kind, size, in_teams: inTeams } = form.elements;
  const { sizes, summary, teams } = JSON.parse(document.querySelector("#facts").textContent)[kind.value];
  const chosen = sizes.includes(Number(size.value)) ? Number(size.value) : sizes[0];
  size.replaceChildren(...sizes.map((each) => new Option(each, each, false, each === chosen)));
  Object.assign(document.querySelector("#summary"), { textContent: summary, hidden: false });
  inTeams.disabled = inTeams.parentNode.hidden = teams === "never";
  for (const options of form.querySelectorAll("[data-kind]")) options.hidden = options.disabled = options.dataset.kind !== kind.value;
}

if (form) {
  form.elements.kind.addEventListener("change", fit);
  fit();
}
