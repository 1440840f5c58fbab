// Adds a countdown to each deadline. A reader who is not signed in has chosen no zone, so gets the browser's.

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60]];
const CLOCK_UNDER = 11 * 60;
let serverAhead = 0;

/** Deadlines are by the server's clock, whatever this device's says. */
export function setServerTime(seconds) {
  const ahead = seconds * 1000 - Date.now();
  if (Math.abs(ahead - serverAhead) > 500) serverAhead = ahead;
  tick();
}

function inBrowserZone(moment) {
  const format = new Intl.DateTimeFormat("en-GB", {
    weekday: "short", day: "numeric", month: "short", year: "numeric",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  const part = Object.fromEntries(format.formatToParts(moment).map(({ type, value }) => [type, value]));
  return `${part.weekday} ${part.day} ${part.month} ${part.year}, ${part.hour}:${part.minute} ${part.timeZoneName}`;
}

// Rounds down, so that nobody thinks they have longer than they do.
function timeLeft(seconds) {
  if (seconds < 1) return "now passed";
  if (seconds < CLOCK_UNDER) return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")} left`;
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const words = [];
  for (const [name, size] of UNITS.slice(first, first + 2)) {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    if (count) words.push(`${count} ${name}${count === 1 ? "" : "s"}`);
  }
  return `in ${words.join(" ")}`;
}

function tick(root = document) {
  for (const label of root.querySelectorAll("time + .countdown")) {
    const seconds = (new Date(label.previousElementSibling.dateTime) - Date.now() - serverAhead) / 1000;
    const isClock = seconds >= 1 && seconds < CLOCK_UNDER;
    const text = isClock ? timeLeft(seconds) : `(${timeLeft(seconds)})`;
    if (label.textContent !== text) label.textContent = text;
    label.classList.toggle("clock", isClock);
    label.classList.toggle("low", isClock && seconds < 20);
  }
}

export function dressTimes(root = document) {
  for (const time of root.querySelectorAll("time[data-moment]")) {
    if (document.documentElement.dataset.zone === "browser") {
      time.textContent = inBrowserZone(new Date(time.dateTime));
      time.title = Intl.DateTimeFormat().resolvedOptions().timeZone;
    }
    if (time.dataset.moment === "deadline") time.after(" ", Object.assign(root.createElement("span"), { className: "countdown" }));
    delete time.dataset.moment;
  }
  tick(root);
}

dressTimes();
setInterval(tick, 250);
