
// The table of submissions, to sort and search.

const FIRST_ROWS = 100; // Laying out thousands of rows would slow every keystroke.

const flagsOf = ({ review, late, adjustments }) =>
  [review.length > 0 && "needs a look", late && "late", adjustments.length > 0 && "adjusted"]
    .filter(Boolean);

const named = submissions.some(({ name }) => name); // Otherwise the id stands in for the name.
const COLUMNS = [
  { title: "Student", key: nameOf },
  named && { title: "Id", key: ({ id }) => id },
  { title: "Language", key: ({ language }) => language ?? "" },
  { title: "Verdict", key: ({ verdict }) => summary.verdicts[verdict] },
  { title: "Mistakes", key: ({ findings }) => findings.length, numeric: true },
  { title: "Score", key: ({ score }) => score ?? -Number.MAX_VALUE, numeric: true },
  { title: "Flags", key: (submission) => flagsOf(submission).join() },
].filter(Boolean);
const collator = new Intl.Collator(undefined, { numeric: true });
const ordered = [...submissions];

function submissionRow(submission, among) {
  return make("tr",
    rowHeader(opener(submission, among)),
    named && make("td.quiet", submission.id),
    make("td", submission.language),
    make("td", verdictLabel(submission.verdict)),
    make("td.number", String(submission.findings.length)),
    make("td.number", scoreText(submission)),
    make("td", flagsOf(submission).map((flag) => make("span.tag", flag))),
    make("td", feedbackLink(submission, "Feedback")));
}

/** Without case and accents, so that a name is found as any keyboard types it. */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function searchText(submission) {
  const { name, id, handles, language, verdict, score, findings } = submission;
  return (submission.searchText ??= folded([
    name, id, ...handles, language, verdict, summary.verdicts[verdict], ...flagsOf(submission),
    score === null ? "no score" : "", ...findings.flatMap(([code, rule]) => [code, rule]),
  ].join(" ")));
}

function drawRows() {
  const words = folded(byId("search").value).split(/\s+/).filter(Boolean);
  const found = ordered.filter((each) => words.every((word) => searchText(each).includes(word)));
  const table = byId("rows").parentNode;
  table.nextElementSibling?.remove();
  byId("rows").replaceChildren();
  appendSome(byId("rows"), found, (each) => submissionRow(each, found), FIRST_ROWS, table);
  byId("matches").textContent = `${found.length} of ${submissions.length}`;
}

function sortBy({ key, numeric }, header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  ordered.sort((a, b) => sign * compare(key(a), key(b)));
  for (const other of byId("columns").children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  drawRows();
}

for (const column of COLUMNS) {
  const header = byId("columns").appendChild(make(column.numeric ? "th.number" : "th"));
  header.append(button("button.link", column.title, () => sortBy(column, header)));
}
byId("columns").append(make("th", "Page"));
sortBy(COLUMNS[0], byId("columns").firstChild);

byId("search").addEventListener("input", drawRows);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search") && !byId("detail").open) {
    event.preventDefault();
    byId("search").focus();
  }
});
