// Follows the computers' turns in a practice game, and loads the page again when they have played.

const heading = document.querySelector("[data-follow]");
const LONGEST_PAUSE = 5000;

async function look(pause) {
  try {
    const answer = await fetch(heading.dataset.follow);
    if (answer.status === 404) return location.replace(location.pathname);
    const { thinking } = await answer.json();
    if (!thinking) return location.replace(location.pathname);
    if (heading.textContent !== thinking) {
      heading.textContent = thinking;
      pause = 300;
    }
  } catch {
    // The site may be restarting. The game is safe, so keep asking.
  }
  setTimeout(look, pause, Math.min(pause * 1.3, LONGEST_PAUSE));
}

look(300);
