// Sends a large file in pieces, since the site takes no request over 10 MB.

const input = document.querySelector("input[data-piece]");
const status = document.querySelector("#sending");
const [size, most] = [Number(input.dataset.piece), Number(input.dataset.most)];

async function send(file) {
  let address = input.form.action;
  for (let number = 0; number * size < file.size; number++) {
    status.textContent = `Sending: ${Math.floor((100 * number * size) / file.size)}%`;
    const body = new FormData(input.form);
    body.set(input.name, file.slice(number * size, (number + 1) * size), file.name);
    if (number) body.set("number", number);
    if ((number + 1) * size < file.size) body.set("more", "yes");
    const response = await fetch(address, { method: "POST", body });
    if (number ? response.status !== 204 : !response.url.includes("/drafts/")) throw new TypeError("It was refused.");
    address = response.url;
  }
  location.assign(address);
}

input.form.addEventListener("submit", (event) => {
  const [file] = input.files;
  if (!file || file.size <= size) return;
  event.preventDefault();
  if (file.size > most) return (status.textContent = `That file is over the limit of ${most / 2 ** 20} MB.`);
  event.submitter.disabled = true;
  send(file).catch(() => {
    status.textContent = "The file could not be sent. Check the connection, and try again.";
    event.submitter.disabled = false;
  });
});
