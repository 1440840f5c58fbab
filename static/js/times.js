// Adds a countdown to each deadline. A reader who is not signed in has chosen no zone, so gets the browser's.

const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];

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
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  const words = [];
  for (const [name, size] of UNITS.slice(first, first < 2 ? first + 2 : first + 1)) {
    const count = Math.floor(seconds / size);
    seconds -= count * size;
    if (count) words.push(`${count} ${name}${count === 1 ? "" : "s"}`);
  }
  return `in ${words.join(" ")}`;
}

function countDown(time) {
  const label = document.createElement("span");
  label.className = "countdown";
  time.after(" ", label);
  const tick = () => {
    const seconds = (new Date(time.dateTime) - Date.now()) / 1000;
    label.textContent = `(${timeLeft(seconds)})`;
    if (seconds >= 1 && time.isConnected) setTimeout(tick, seconds < 120 ? 1000 : 15000);
  };
  tick();
}

export function dressTimes() {
  for (const time of document.querySelectorAll("time[data-moment]")) {
    if (document.documentElement.dataset.zone === "browser") {
      time.textContent = inBrowserZone(new Date(time.dateTime));
      time.title = Intl.DateTimeFormat().resolvedOptions().timeZone;
    }
    if (time.dataset.moment === "deadline") countDown(time);
    delete time.dataset.moment;
  }
}

dressTimes();
