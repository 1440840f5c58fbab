// Offers to finish the name of the station that is being typed.

const SHOWN = 5;
const MOST_WORDS = 5;

const bare = (text) => text.toLowerCase().normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");

/** `preferred()` gives the names to offer first. */
export function attachCompletion(input, list, stations, preferred) {
  const spellings = stations.map(({ name, aliases }) => ({ name, forms: [name, ...aliases].map(bare) }));

  /** The stations that the longest run of words before the caret begins, and where that run starts. */
  function fitting() {
    const head = input.value.slice(0, input.selectionStart);
    const phrase = head.search(/[^[\](),]*$/);
    const starts = [...head.matchAll(/[^\s[\](),]+/g)].map((word) => word.index).filter((at) => at >= phrase);
    // The first word in a bracket is an action or a line, not a station.
    if ("[(".includes(head[phrase - 1] ?? " ")) starts.shift();
    for (const start of starts.slice(-MOST_WORDS)) {
      const typed = bare(head.slice(start));
      const found = spellings.filter(({ forms }) => typed.length > 1 && forms.some((form) => form.startsWith(typed)));
      if (found.length) return { start, names: found.map(({ name }) => name).filter((name) => name !== head.slice(start).trim()) };
    }
    return { names: [] };
  }

  function offer(name, start, end) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    button.className = "btn btn-sm btn-secondary";
    button.addEventListener("click", () => {
      input.setRangeText(name, start, end, "end");
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
      list.replaceChildren();
    });
    return button;
  }

  input.addEventListener("input", () => {
    const [{ start, names }, first] = [fitting(), preferred()];
    names.sort((a, b) => first.includes(b) - first.includes(a));
    list.replaceChildren(...names.slice(0, SHOWN).map((name) => offer(name, start, input.selectionStart)));
  });
}
