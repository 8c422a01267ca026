
// What every served page does: it asks how things stand, and has one-letter keys.

const GONE = "The server does not answer. What was saved is kept: run twentyone review again.";

/** The server's answer, or `problem` with a sentence. */
async function ask(address, fields) {
  try {
    const response = await fetch(address, fields && { method: "POST", body: fields });
    const isOurs = response.headers.get("Content-Type") === "application/json";
    if (isOurs) return { ...(await response.json()), isOutdated: response.status === 409 };
    return { problem: response.status === 403 ? GONE : `Refused: ${response.statusText}.` };
  } catch {
    return { problem: GONE };
  }
}

let nextPoll;
async function poll() {
  const status = await ask("status");
  const [files, queue, unmarked, link] = ["files-status", "queue-count", "unmarked-count", "mark-link"]
    .map((id) => document.getElementById(id));
  files.dataset.state = status.problem ? "trouble" : status.state;
  const message = status.problem ?? status.message;
  if (files.textContent !== message) files.textContent = message;
  if (!status.problem) {
    Object.assign(queue, { textContent: status.queue, hidden: !status.queue });
    unmarked.textContent = status.unmarked;
    link.hidden = !status.unmarked;
    dispatchEvent(new CustomEvent("polled", { detail: status }));
  }
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, status.state === "updating" ? 300 : 1500);
}
addEventListener("pageshow", poll);

/** How things stood when this page was sent, to compare with the status's stamp. */
let shown = performance.getEntriesByType("navigation")[0].serverTiming[0].description;

addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio])");
  if (isTyping && event.key === "Escape") event.target.blur();
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = [...document.querySelectorAll("[data-key]")].find((e) => e.dataset.key === event.key);
  if (!target) return;
  event.preventDefault();
  if (target.matches("a")) return target.click();
  target.closest("details")?.setAttribute("open", "");
  target.focus();
  target.select?.();
});
