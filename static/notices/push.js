// The switch that turns Web Push on or off for this device.

const root = document.querySelector("[data-push]");
const [button, words] = [root.querySelector("button"), root.querySelector("[role=status]")];
const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
let state;

async function ask(fields) {
  const body = fields && new URLSearchParams({ ...fields, csrfmiddlewaretoken: token });
  const answer = await (await fetch(root.dataset.push, { method: body ? "POST" : "GET", body })).json();
  if (answer.refusal) throw new Error(answer.refusal);
  state = answer;
  button.textContent = state.on ? "Turn off on this device" : "Notify me on this device";
  words.textContent = state.on ? "This device gets notifications." : "";
  button.hidden = false;
}

async function toggle() {
  // Safari asks only while the tap is still being handled.
  if (!state.on && (await Notification.requestPermission()) !== "granted") {
    throw new Error("Notifications are blocked for this site. Allow them in the browser’s settings.");
  }
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
  if (state.on) return ask({ off: "" });
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: state.key });
  const { endpoint, keys } = subscription.toJSON();
  await ask({ endpoint, ...keys });
}

const show = (error) => (words.textContent = error.message);

if ("PushManager" in window && "serviceWorker" in navigator) {
  button.addEventListener("click", () => toggle().catch(show));
  ask().catch(show);
} else {
  words.textContent = "This browser cannot show notifications. On an iPhone, first add the site to your Home Screen.";
}
