
// The table of submissions, to sort and search.

const FIRST_ROWS = 100; // Laying out thousands of rows would slow every keystroke.

const flagsOf = ({ review, late, adjustments }) =>
  [review.length > 0 && "needs a look", late && "late", adjustments.length > 0 && "adjusted"]
    .filter(Boolean);

const named = submissions.some(({ name }) => name); // Otherwise the id stands in for the name.
const collator = new Intl.Collator(undefined, { numeric: true });
const sections = [...new Set(submissions.map(({ section }) => section))]
  .filter(Boolean).sort(collator.compare);
const COLUMNS = [
  { title: "Student", key: nameOf },
  named && { title: "Id", key: ({ id }) => id },
  sections.length > 0 && { title: "Section", key: ({ section }) => section },
  { title: "Language", key: ({ language }) => language ?? "" },
  { title: "Verdict", key: ({ verdict }) => summary.verdicts[verdict] },
  { title: "Mistakes", key: ({ findings }) => findings.length, numeric: true },
  { title: "Score", key: ({ score }) => score ?? -Number.MAX_VALUE, numeric: true },
  { title: "Flags", key: (submission) => flagsOf(submission).join() },
].filter(Boolean);
const ordered = [...submissions].sort((a, b) => collator.compare(nameOf(a), nameOf(b)));
let found = [];
lists.set("", () => found);

function submissionRow(submission) {
  return make("tr",
    rowHeader(opener(submission, "")),
    named && make("td.quiet", submission.id),
    sections.length > 0 && make("td.quiet", submission.section),
    make("td.spare", submission.language),
    make("td", verdictLabel(submission.verdict)),
    make("td.number.spare", String(submission.findings.length)),
    make("td.number.points", scoreText(submission)),
    make("td", flagsOf(submission).map((flag) => make("span.tag", flag))),
    make("td", feedbackLink(submission, "Feedback")));
}

function searchText(submission) {
  const { name, id, handles, section, language, verdict, score, findings } = submission;
  return (submission.searchText ??= folded([
    name, id, ...handles, section, language, verdict, summary.verdicts[verdict],
    ...flagsOf(submission), score === null ? "no score" : "",
    ...findings.flatMap(([code, rule]) => [code, rule]),
  ].join(" ")));
}

/** `view.sort` is a column's title, with a minus before it for the other way round. */
function sorted(some) {
  const sign = view.sort.startsWith("-") ? -1 : 1;
  const column = COLUMNS.find(({ title }) => title === view.sort.replace("-", "")) ?? COLUMNS[0];
  for (const { header } of COLUMNS) header.removeAttribute("aria-sort");
  column.header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = column.numeric ? (a, b) => a - b : collator.compare;
  return some.sort((a, b) => sign * compare(column.key(a), column.key(b)));
}

function drawRows() {
  if (byId("search").value !== view.search) byId("search").value = view.search;
  byId("section").value = view.section;
  const sought = folded(view.search).trim();
  // Taken apart, the 1 of "Section 1" would be found in most ids.
  const isSection = sections.some((section) => folded(section) === sought);
  const words = isSection ? [sought] : sought.split(/[\s,()]+/).filter(Boolean);
  found = sorted(ordered.filter((each) => (!view.section || each.section === view.section)
    && words.every((word) => searchText(each).includes(word))));
  const table = byId("rows").parentNode;
  table.nextElementSibling?.remove();
  byId("rows").replaceChildren();
  appendSome(byId("rows"), found, submissionRow, FIRST_ROWS, table);
  byId("matches").textContent = `${found.length} of ${submissions.length}`;
}

for (const column of COLUMNS) {
  column.header = byId("columns").appendChild(make(column.numeric ? "th.number" : "th"));
  column.header.append(button("button.link", column.title, () => {
    const isAscending = column.header.getAttribute("aria-sort") === "ascending";
    go({ sort: (isAscending ? "-" : "") + column.title });
  }));
}
byId("columns").append(make("th.spare", "Page"));

byId("section").append(...sections.map((section) => new Option(section, section)));
byId("section").parentNode.hidden = sections.length < 2;
byId("section").addEventListener("change", () => go({ section: byId("section").value }));
// Back undoes a whole search, not a letter of it.
byId("search").addEventListener("input",
  () => go({ search: byId("search").value }, view.search ? "replace" : "push"));
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== byId("search") && !byId("detail").open) {
    event.preventDefault();
    byId("search").focus();
  }
});
