
// One submission, drawn when it is opened.

const SIGNS = { same: "", changed: "differs", missing: "missing", extra: "extra" };

function transcriptCell(kind, pieces) {
  if (pieces === null) return make("td", make("i", "(nothing)"));
  if (kind !== "same" && !pieces.join("")) return make("td", make("i", "(blank line)"));
  return make("td", pieces.map((piece, index) => (index % 2 ? make("mark", piece) : piece)));
}

function transcriptRow([kind, expected, actual]) {
  if (kind in SIGNS) {
    const cells = [expected, actual].map((pieces) => transcriptCell(kind, pieces));
    return make(`tr.${kind}`, make("td", SIGNS[kind]), cells);
  }
  const content = kind === "input" ? ["typed ", make("kbd", expected)] : expected;
  return make(`tr.${kind}`, make("td"), Object.assign(make("td", content), { colSpan: 2 }));
}

function transcriptTable(number) {
  const lines = partsOf(number);
  return lines.length > 0 && make("table.transcript",
    make("caption", "Characters that differ are ", make("mark", "marked"),
      ". A dot (·) stands for a space."),
    make("thead", make("tr", make("td"), make("th", "Expected"), make("th", "Submission"))),
    make("tbody", lines.map(transcriptRow)));
}

function sourceLine([line, text, marked]) {
  return make(marked ? "div.here" : "div",
    make("span", String(line)), make(marked ? "mark" : "code", text));
}

function findingCard([code, , number]) {
  const [message, place, cost, hidden, source, detail, howToSee, replay, transcript] = part(number);
  return make("article.card.finding",
    make("p.place", make("code", place), hidden && make("span.tag", "hidden cases only"),
      make("span.tag", code), make("span.tag.bad", cost)),
    make("h4", message),
    source.length > 0 && make("div.source", source.map(sourceLine)),
    detail && make("pre", detail),
    replay && [make("p", howToSee), make("p", "Replay: ", make("code.command", replay))],
    transcriptTable(transcript));
}

function rubricTable(rules) {
  const rows = rules.map(([rule, description, earned, points, status]) => make("tr",
    rowHeader(rule), make("td", description),
    make("td", make(`span.verdict.${status}`, summary.statuses[status])),
    make("td.number", scoreText({ score: earned, max: points }))));
  const heads = ["Rule", "What it asks", "Result"].map((head) => make("th", head));
  return make("table.list",
    make("thead", make("tr", heads, make("th.number", "Points"))), make("tbody", rows));
}

function firstDifference([name, hidden, typed, transcript, ending, stderr]) {
  return make("details.card",
    make("summary", `The first difference, in the ${hidden ? "hidden " : ""}case ${name}`),
    make("p", typed ? ["After typing ", make("code", typed)] : "Before any input"),
    transcriptTable(transcript),
    ending && make("p", ending),
    stderr.trim() && [make("p", "Standard error, which is not compared:"), make("pre", stderr)]);
}

function casesSection(submission) {
  const cases = partsOf(submission.cases);
  const counted = cases.filter(([, , , , advisory]) => !advisory);
  const passed = counted.filter(([, verdict]) => verdict === "pass");
  const rows = cases.map(([name, verdict, points, hidden, advisory]) => make("tr",
    rowHeader(name, hidden && [" ", make("span.tag", "hidden")],
      advisory && [" ", make("span.tag", "advisory")]),
    make("td", verdictLabel(verdict)),
    submission.scoring === "cases" && make("td.number", !advisory && `worth ${number(points)}`)));
  return cases.length > 0 && make("section",
    make("h3", `Cases: ${passed.length} of ${counted.length} pass`),
    submission.difference !== null && firstDifference(part(submission.difference)),
    make("table.list", make("tbody", rows)));
}

function sentenceSection(heading, sentences) {
  return sentences.length > 0 && make("section",
    make("h3", heading), make("ul.card", sentences.map((sentence) => make("li", sentence))));
}

function feedbackLink(submission, label) {
  return Object.assign(make("a", label), { href: `./${submission.feedback}` });
}

function detailHeader(submission, among) {
  const { name, id, handles, entry, submitted, late, attempts } = submission;
  const facts = [name && id, ...handles.filter((handle) => handle !== id), entry,
    submitted && `submitted ${submitted.replace("T", " ")}`, late && "late",
    attempts > 1 && `${attempts} attempts`];
  const step = (label, by) => {
    const other = among[among.indexOf(submission) + by];
    const open = () => showDetail(other, among, label);
    return Object.assign(button("button", label, open), { disabled: !other, name: label });
  };
  return make("header",
    make("div",
      Object.assign(make("h2", nameOf(submission)), { id: "detail-name", tabIndex: -1 }),
      make("p.quiet", facts.filter(Boolean).join(" · "))),
    make("p.score", make("b", scoreText(submission)), " ", verdictLabel(submission.verdict)),
    make("div.controls", feedbackLink(submission, "The student's feedback page"),
      step("Previous", -1), step("Next", 1),
      button("button", "Close", () => byId("detail").close())));
}

/** Previous and Next move through `among`, the list that the submission was opened from. */
function showDetail(submission, among, pressed) {
  const dialog = byId("detail");
  const rules = partsOf(submission.rubric);
  dialog.replaceChildren(make("div",
    detailHeader(submission, among),
    sentenceSection("Needs a look", submission.review),
    sentenceSection("Adjustments", submission.adjustments.map(adjustmentText)),
    submission.findings.length > 0 &&
      make("section", make("h3", "Findings"), submission.findings.map(findingCard)),
    rules.length > 0 && make("section", make("h3", "Rubric"), rubricTable(rules)),
    sentenceSection("Notes", part(submission.notes)),
    casesSection(submission)));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (dialog.querySelector(`[name="${pressed}"]:enabled`) ?? byId("detail-name")).focus();
}

function opener(submission, among) {
  return button("button.link", nameOf(submission), () => showDetail(submission, among));
}

byId("detail").addEventListener("click", (event) => {
  if (event.target === byId("detail") && event.offsetX < 0) event.target.close();
});
