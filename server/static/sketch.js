// A collocate's sentences lie over the rows below it, so they close once the reader goes elsewhere.
function closeUnlessWithin(target) {
  const open = document.querySelector(".collocate details[open]");
  if (open && !open.contains(target)) open.open = false;
}

document.addEventListener("click", ({ target }) => closeUnlessWithin(target));
document.addEventListener("focusin", ({ target }) => closeUnlessWithin(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeUnlessWithin(null));
