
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

function sourceLine([line, pieces, isHere]) {
  const text = pieces.map((piece, index) => (index % 2 ? make("u", piece) : piece));
  return make(isHere ? "div.here" : "div",
    make("span", String(line)), make(isHere ? "mark" : "code", text));
}

function mendFigure(diff) {
  const lines = diff.trimEnd().split("\n");
  const firstHunk = lines.findIndex((line) => line.startsWith("@@"));
  const element = (line, index) => (index > firstHunk && { "+": "ins", "-": "del" }[line[0]]);
  return make("figure.mend",
    make("figcaption", "The mend ", make("span.quiet", "(students do not see it)")),
    make("pre", lines.map((line, index) => make(element(line, index) || "span", line || " "))));
}

function findingCard([code, , number]) {
  const [message, place, cost, hidden, source, evidence, advice, mend, detail, howToSee, replay,
    transcript] = part(number);
  return make(view.from === `cause:${code}` ? "article.card.finding.sought" : "article.card.finding",
    make("p.place", make("code", place), hidden && make("span.tag", "hidden cases only"),
      make("span.tag", code), cost && make("span.tag.bad", cost)),
    make("h4", message),
    source.length > 0 && make("div.source", source.map(sourceLine)),
    evidence && make("p.evidence", evidence),
    advice && make("p.advice", advice),
    mend && mendFigure(mend),
    detail && make("pre", detail),
    replay && [make("p", howToSee), make("p", "Replay: ", make("code.command", replay))],
    transcriptTable(transcript));
}

function marksSection({ manual, comment }) {
  const rows = manual.map(({ item, points, earned }) => make("tr", rowHeader(item),
    make("td.number", earned === null ? "not marked yet" : scoreText({ score: earned, max: points }))));
  return (rows.length > 0 || comment) && make("section",
    make("h3", "Marked by a person"),
    comment && make("p.card.comment", comment),
    rows.length > 0 && make("table.list", make("tbody", rows)));
}

function rubricTable(rules) {
  const rows = rules.map(([rule, description, earned, points, status]) => make("tr",
    rowHeader(rule), make("td.long", description),
    make("td", make(`span.verdict.${status}`, summary.statuses[status])),
    make("td.number", earned < 0 ? number(earned) : scoreText({ score: earned, max: points }))));
  const heads = ["Rule", "What it asks", "Result"].map((head) => make("th", head));
  return make("table.list.stacks",
    make("thead", make("tr", heads, make("th.number", "Points"))), make("tbody", rows));
}

function firstDifference([name, hidden, typed, transcript, ending, stderr]) {
  return make("details.card",
    make("summary", `The first difference, in the ${hidden ? "hidden " : ""}case ${name}`),
    make("p", typed ? ["After typing ", make("code.inputs", typed)] : "Before any input"),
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

function detailHeader(submission) {
  const among = lists.get(view.from)?.() ?? [];
  const step = (label, by) => {
    const other = among.includes(submission) && among[among.indexOf(submission) + by];
    const open = () => {
      go({ student: other.id }, "replace");
      byId("detail").querySelector(`[name="${label}"]:enabled`)?.focus({ preventScroll: true });
    };
    return Object.assign(button("button", label, open), { disabled: !other, name: label });
  };
  return make("header",
    Object.assign(make("h2", nameOf(submission)), { id: "detail-name", tabIndex: -1 }),
    make("p.score", make("b", scoreText(submission)), " ", verdictLabel(submission.verdict)),
    make("div.controls", feedbackLink(submission, "Feedback page"),
      step("Previous", -1), step("Next", 1), button("button", "Close", closeDetail)));
}

function factsOf(submission) {
  const { name, id, handles, section, entry, submitted, late, attempts } = submission;
  return [name && id, ...handles.filter((handle) => handle !== id),
    section && `section ${section}`, entry,
    submitted && `submitted ${submitted.replace("T", " ")}`, late && "late",
    attempts > 1 && `${attempts} attempts`, submission.gradebook].filter(Boolean);
}

function showDetail(submission) {
  const dialog = byId("detail");
  const rules = partsOf(submission.rubric);
  dialog.replaceChildren(make("div",
    detailHeader(submission),
    make("p.quiet", factsOf(submission).join(" · ")),
    submission.ungraded && make("p.card", `There is no grade: ${submission.ungraded}.`),
    sentenceSection("Needs a look", submission.review),
    sentenceSection("Adjustments", submission.adjustments),
    submission.findings.length > 0 && make("section", make("h3", "Findings"),
      part(submission.mending).map((sentence) => make("p.mending", sentence)),
      submission.findings.map(findingCard)),
    rules.length > 0 && make("section", make("h3", "Rubric"), rubricTable(rules)),
    marksSection(submission),
    sentenceSection("Notes", part(submission.notes)),
    casesSection(submission)));
  if (!dialog.open) dialog.showModal();
  byId("detail-name").focus();
  // The header stays at the top, so a finding that was asked for goes just under it.
  const sought = dialog.querySelector(".sought");
  const room = dialog.querySelector("header").offsetHeight + 12;
  dialog.style.scrollPaddingTop = `${room}px`;
  dialog.scrollTop = sought ? sought.offsetTop - room : 0;
}

function closeDetail(event) {
  event.preventDefault();
  go({ student: "" });
}

/** Under `review` a student has a page of their own, and review/report.js replaces this. */
let openStudent = (submission, from) => go({ student: submission.id, from });

function opener(submission, from) {
  return button("button.link", nameOf(submission), () => openStudent(submission, from));
}

byId("detail").addEventListener("cancel", closeDetail);
byId("detail").addEventListener("close", (event) => {
  if (view.student && !byId("detail").open) closeDetail(event); // A browser may skip "cancel".
});
byId("detail").addEventListener("click", (event) => {
  if (event.target === byId("detail") && event.offsetX < 0) closeDetail(event);
});
