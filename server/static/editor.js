// Line numbers, colours and Ctrl+Enter for the query. The form works without them.
const form = document.querySelector("#editor");
const area = form.elements.query;
const TOKEN = /(?<iri><[^<>"\s]*>)|(?<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?<comment>#.*)|(?<variable>[?$]\w+)|(?<name>[\w-]*:[\w.%:-]*)|(?<keyword>[A-Za-z_]\w*)/g;
// Proxies refuse longer addresses.
const LONGEST_ADDRESS = 6000;

const layers = Object.assign(document.createElement("div"), { className: "layers" });
const copy = Object.assign(document.createElement("pre"), { ariaHidden: "true" });

function coloured(text) {
  const line = document.createElement("div");
  let at = 0;
  for (const match of text.matchAll(TOKEN)) {
    const className = Object.keys(match.groups).find((kind) => match.groups[kind]);
    line.append(text.slice(at, match.index), Object.assign(document.createElement("span"), { className, textContent: match[0] }));
    at = match.index + match[0].length;
  }
  line.append(text.slice(at));
  return line;
}

function paint() {
  copy.replaceChildren(...area.value.split("\n").map(coloured));
}

area.replaceWith(layers);
layers.append(copy, area);
paint();

if (area.dataset.line) {
  const before = area.value.split("\n").slice(0, area.dataset.line - 1);
  const at = before.reduce((sum, line) => sum + line.length + 1, area.dataset.column - 1);
  const wrong = copy.children[before.length];
  wrong.className = "wrong";
  // The browser moves the focus to the address's anchor while it loads.
  addEventListener("load", () => {
    area.setSelectionRange(at, at);
    area.focus({ preventScroll: true });
    wrong.scrollIntoView({ block: "nearest" });
  });
}

area.addEventListener("input", paint);
area.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("submit", () => {
  form.method = String(new URLSearchParams({ query: area.value })).length > LONGEST_ADDRESS ? "post" : "get";
});
document.querySelector("#share")?.addEventListener("click", async (event) => {
  if (!navigator.clipboard || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const link = event.currentTarget;
  try {
    await navigator.clipboard.writeText(link.href);
    link.ariaLive = "polite";
    link.textContent = "Link copied";
  } catch {
    location.href = link.href;
  }
});
