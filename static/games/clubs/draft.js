// A choice that decides the next question asks it at once, which saves a tap on Next.
// Not from the keyboard, where each arrow key is a change.

let isPointing = false;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("change", ({ target }) => {
  if (isPointing && target.matches("[name=about], [name=rule-topic]")) target.form.submit();
});
