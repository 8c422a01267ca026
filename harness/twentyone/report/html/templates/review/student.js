
// A student's page: where it lands, comments on lines, and trying inputs.

/** Previous and Next follow the report's list, if this student was opened from one. */
function followList() {
  const among = JSON.parse(sessionStorage.among ?? "[]");
  const at = among.findIndex((address) => address.split("#")[0] === `student${location.search}`);
  if (at < 0 || !byId("next")) return;
  for (const [id, address] of [["previous", among[at - 1]], ["next", among[at + 1]]]) {
    Object.assign(byId(id), { hidden: !address, href: `./${address}` });
  }
}

function land() {
  const sought = decodeURIComponent(location.hash.slice(1));
  const cause = inMain("[data-cause]").find(({ dataset }) => dataset.cause === sought);
  cause?.focus({ preventScroll: true });
  cause?.scrollIntoView({ block: "center" });
  if (sought === "marks") {
    scrollTo(0, 0);
    document.querySelector("[data-key=m]")?.focus();
  } else if (!sought) byId("look")?.focus({ preventScroll: true });
}

async function tryInputs(draws) {
  const fields = new URLSearchParams(new FormData(byId("try-form")));
  fields.set("draws", draws);
  byId("trial").textContent = "Running…";
  const { html, problem } = await ask("try", fields);
  if (problem) byId("trial").textContent = problem;
  else byId("trial").innerHTML = html; // The server's template has escaped the program's output.
}

addEventListener("submit", (event) => {
  if (event.target.id !== "try-form") return;
  event.preventDefault();
  tryInputs(0);
});

addEventListener("keydown", (event) => {
  if (event.target.id !== "inputs" || event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  if (!event.ctrlKey && !event.metaKey) tryInputs(0);
});

addEventListener("click", ({ target }) => {
  if (target.matches(".source button")) {
    byId("comment-file").value = target.closest(".listing").dataset.file;
    byId("comment-line").value = target.textContent;
    byId("comment-text").focus();
  } else if (target.dataset.inputs) {
    byId("inputs").value = JSON.parse(target.dataset.inputs);
    byId("inputs").focus();
    byId("try").scrollIntoView();
    tryInputs(target.dataset.draws);
  }
});

addEventListener("change", ({ target }) => {
  if (target.id === "reuse") byId("comment-text").value = target.value;
});

addEventListener("refreshed", followList);
addEventListener("load", land);
followList();
