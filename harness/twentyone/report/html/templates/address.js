
// Keeps `view` in the address, so that Back, reload and a bookmark work.

let drawn = {};

function drawView() {
  const hasChanged = (...keys) => keys.some((key) => view[key] !== drawn[key]);
  if (hasChanged("search", "section", "sort")) drawRows();
  if (hasChanged("from")) openCause(view.from);
  if (!known.has(view.student)) byId("detail").close();
  else if (hasChanged("student", "from")) showDetail(known.get(view.student));
  drawn = { ...view };
}

/** `how` is "replace" for a step that Back should skip. */
function go(changes, how = "push") {
  Object.assign(view, changes);
  drawView();
  const fields = new URLSearchParams(Object.entries(view).filter(([, value]) => value));
  history[`${how}State`](null, "", String(fields) ? `#${fields}` : location.pathname);
}

function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const key of Object.keys(view)) view[key] = fields.get(key) ?? "";
  drawView();
}

// Followed as it stands, such a link would take the view out of the address.
for (const link of document.querySelectorAll('nav a[href^="#"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    go({});
    Object.assign(byId(link.hash.slice(1)), { tabIndex: -1 }).focus({ preventScroll: true });
    document.activeElement.scrollIntoView();
  });
}

addEventListener("popstate", followAddress);
followAddress();
if (view.search || view.section || view.sort) byId("submissions").scrollIntoView();
