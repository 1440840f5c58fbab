// Two notes when the turn comes, for a player who has asked for them on this device.

const KEY = "nomicweb-chime";
const box = document.querySelector("[data-sound]");
let audio;

export function chime() {
  if (!box?.checked) return;
  audio ??= new AudioContext();
  [660, 880].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.16;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.5);
  });
}

function offer() {
  box.checked = localStorage.getItem(KEY) === "true";
  box.parentNode.hidden = false;
  box.addEventListener("change", () => {
    localStorage.setItem(KEY, box.checked);
    chime();
  });
  // A browser lets a page make a sound only once it has been touched.
  document.addEventListener("click", () => box.checked && (audio ??= new AudioContext()).resume());
}

try {
  if (box) offer();
} catch (error) {
  if (!(error instanceof DOMException)) throw error; // A browser may forbid storage.
}
