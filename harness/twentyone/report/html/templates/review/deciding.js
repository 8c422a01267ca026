
// Sends each decision, and shows the page as it then stands. Nothing half typed is lost on the way.

const byId = (id) => document.getElementById(id);
const inMain = (selector) => [...document.querySelectorAll(`main :is(${selector})`)];
const isEdited = (field) => (field.type === "radio"
  ? field.checked !== field.defaultChecked
  : field.value !== (field.defaultValue ?? field.options[0].value));
const drafts = () => inMain("input[id], textarea[id], select[id]").filter(isEdited);
const hasUnsaved = (but) => drafts().some(({ form }) => form !== but && "decides" in form.dataset);

let isSending = false;

/** With `number`, it offers to undo that decision. */
function say({ said, problem, number }) {
  const box = byId("said");
  box.hidden = false;
  box.classList.toggle("warning", Boolean(problem));
  box.querySelector("p").textContent = problem ?? `Saved. ${said}`;
  box.querySelector("form").hidden = !number;
  box.querySelector("[name=number]").value = number;
}

/** Puts back what was typed. Its form goes on saying what it had seen, unless it was `refused`. */
function restore(field, refused) {
  const again = byId(field.id);
  if (again) {
    Object.assign(again, field.type === "radio" ? { checked: field.checked } : { value: field.value });
    const seen = field.form.elements.seen;
    if (seen && field.form !== refused) again.form.elements.seen.value = seen.value;
  } else if (field.type !== "radio" && field.value) {
    byId("rescued").append(Object.assign(document.createElement("pre"), { textContent: field.value }));
    byId("rescued").hidden = false;
  }
}

async function refresh(refused) {
  const response = await fetch(location.href);
  const main = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  const [typed, opened, kept] = [drafts(), inMain("details[id][open]"), inMain("[data-keep]")];
  const focused = document.activeElement;
  const [top, sideTop] = [scrollY, document.querySelector("aside")?.scrollTop];
  document.querySelector("main").replaceWith(main);
  shown = response.headers.get("Server-Timing")?.match(/stamp;desc="(.*)"/)[1];
  for (const field of typed) restore(field, refused);
  for (const { id } of opened) byId(id)?.setAttribute("open", "");
  for (const old of kept) if (byId(old.id)?.dataset.keep === old.dataset.keep) byId(old.id).replaceWith(old);
  dispatchEvent(new Event("refreshed"));
  scrollTo(0, top);
  document.querySelector("aside")?.scrollTo(0, sideTop);
  // Focus stays out of text fields after a save, so that the keys work.
  const again = byId(focused.id) ?? byId(focused.form?.id)?.querySelector("button");
  again?.focus({ preventScroll: true });
}

async function decide(form, button) {
  const answer = await ask("decide", new URLSearchParams(new FormData(form)));
  const then = button?.dataset.then ?? form.dataset.then;
  if (!answer.problem) {
    form.reset();
    if (then && !answer.isUnsettled && !hasUnsaved(form)) {
      sessionStorage.said = JSON.stringify(answer);
      return location.assign(then);
    }
    if (form.contains(document.activeElement)) form.querySelector("button").focus({ preventScroll: true });
    if (answer.isUnsettled) answer.said += " It still needs a look.";
    else if (then) answer.said += " This page stays open, as something else on it is not saved.";
  }
  if (!answer.problem || answer.isOutdated) await refresh(form);
  say(answer);
  poll();
}

addEventListener("submit", async (event) => {
  if (!("decides" in event.target.dataset)) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  await decide(event.target, event.submitter).catch(() => say({ problem: GONE }));
  isSending = false;
});

addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, target } = event;
  if (key === "Enter" && (ctrlKey || metaKey) && target.form) target.form.querySelector("button").click();
});

// With something typed, the page stays as it was read, so that the server can tell of a clash.
addEventListener("polled", ({ detail }) => {
  const showsOutputs = document.body.matches(".downloads");
  const part = (stamp) => (showsOutputs ? stamp : stamp.split("-")[0]);
  if (part(detail.stamp) !== part(shown) && !isSending && !hasUnsaved()) refresh();
});
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
byId("dismiss").addEventListener("click", () => { byId("said").hidden = true; });

if (sessionStorage.said) say(JSON.parse(sessionStorage.said));
sessionStorage.removeItem("said");
