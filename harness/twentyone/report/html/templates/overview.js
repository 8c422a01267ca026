
// The class as a whole.

const TALLEST_BAR = 88; // pixels
const FIRST_CAUSES = 8;
const FIRST_STUDENTS = 15;

// The zero of a missing program is left for the instructor, so it is kept out of the figures.
const isGraded = ({ score }) => score !== null;
const scored = submissions.filter(isGraded);
const flagged = submissions
  .filter(({ review }) => review.length > 0)
  .sort((a, b) => isGraded(a) - isGraded(b));

function drawFigures() {
  const scores = scored.map(({ score }) => score).sort((a, b) => a - b);
  const middle = (scores.length - 1) / 2;
  const median = (scores[Math.floor(middle)] + scores[Math.ceil(middle)]) / 2;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const rounded = (value) => (scores.length ? Number(value.toFixed(1)) : "–");
  const figures = {
    Submissions: submissions.length,
    Passed: submissions.filter(({ verdict }) => verdict === "pass").length,
    "Need a look": flagged.length,
    "Median score": rounded(median),
    "Mean score": rounded(mean),
    "Left to grade": submissions.length - scored.length,
  };
  for (const [label, value] of Object.entries(figures)) {
    byId("figures").append(make("div", make("dt", label), make("dd", String(value))));
  }
}

function drawDistribution() {
  const counts = Array(11).fill(0);
  for (const { score, max } of scored) {
    counts[score >= max ? 10 : Math.max(Math.floor((10 * score) / max), 0)] += 1;
  }
  counts.forEach((count, tenth) => {
    const bar = make("span.bar");
    bar.style.height = `${Math.ceil((TALLEST_BAR * count) / Math.max(...counts, 1))}px`;
    const range = [String(tenth * 10), tenth < 10 && make("span", `–${tenth * 10 + 9}`)];
    byId("distribution").append(
      make("li", make("span.range", range), bar, make("b", String(count))));
  });
}

/** The submissions of one of the `lists`, each beside what `describe` says of it. */
function studentList(from, describe) {
  const body = make("tbody");
  const table = make("table.list.pairs.stacks", body);
  const list = make("div", table);
  const row = (each) => make("tr", rowHeader(opener(each, from)),
    make("td.long", describe(each)), make("td.number", scoreText(each)));
  appendSome(body, lists.get(from)(), row, FIRST_STUDENTS, table);
  return list;
}

const paragraphs = (sentences) => sentences.map((sentence) => make("p", sentence));

/** A mistake is one cause, whichever rules it is charged to, and a student counts once for it. */
function rankedCauses() {
  const causes = new Map();
  for (const { code, rule, message } of summary.causes) {
    if (!causes.has(code)) causes.set(code, { code, message, rules: [], students: [] });
    causes.get(code).rules.push(rule);
  }
  for (const submission of submissions.filter(({ verdict }) => verdict !== "no-program")) {
    for (const code of new Set(submission.findings.map(([code]) => code))) {
      causes.get(code)?.students.push(submission);
    }
  }
  const made = [...causes.values()].filter(({ students }) => students.length);
  return made.sort((a, b) => b.students.length - a.students.length);
}

const causes = rankedCauses();
for (const { code, students } of causes) lists.set(`cause:${code}`, () => students);

function causeStudents(cause) {
  const own = (findings) => findings.filter(([code]) => code === cause.code);
  return studentList(`cause:${cause.code}`, ({ findings }) => own(findings).map(([, , number]) => {
    const [message, place] = part(number);
    return make("p", message, " ", make("code", place));
  }));
}

function causeRow(cause) {
  const count = cause.students.length;
  const bar = make("span.bar");
  bar.style.width = `${(100 * count) / causes[0].students.length}%`;
  const percent = Math.round((100 * count) / submissions.length);
  const heading = make("summary",
    make("b", String(count)), make("span.track", bar),
    make("span.quiet", `${percent || "<1"}%`),
    make("span", make("b", cause.code), cause.rules.flatMap((rule) => [" ", make("span.tag", rule)]),
      make("span.quiet.example", count > 1 && "For example: ", cause.message)));
  const row = make("details.cause", heading);
  row.dataset.from = `cause:${cause.code}`;
  heading.addEventListener("click", () => row.append(causeStudents(cause)), { once: true });
  return row;
}

function drawCauses() {
  byId("mistakes").querySelector(".count").append(String(causes.length));
  appendSome(byId("causes"), causes, causeRow, FIRST_CAUSES);
  if (!causes.length) byId("causes").append(make("p.quiet", "No mistakes were found."));
}

function openCause(from) {
  if (!from.startsWith("cause:") || !lists.has(from)) return;
  const find = () => [...byId("causes").children].find((row) => row.dataset.from === from);
  if (!find()) byId("causes").querySelector(":scope > .more").click();
  if (!find().open) find().firstChild.click();
}

function drawReview() {
  lists.set("review", () => flagged);
  byId("review").querySelector(".count").append(String(flagged.length));
  byId("review").append(flagged.length
    ? studentList("review", ({ review }) => paragraphs(review))
    : make("p.card.quiet", "No submission needs a person's look."));
}

function drawAdjustments() {
  const adjusted = submissions.filter(({ adjustments }) => adjustments.length > 0);
  lists.set("adjustments", () => adjusted);
  byId("adjustments").append(adjusted.length
    ? studentList("adjustments", ({ adjustments }) => paragraphs(adjustments))
    : make("p.card.quiet", "No individual score was adjusted."));
}

const known = new Map(submissions.map((submission) => [submission.id, submission]));

function drawChanges(section, changes) {
  lists.set(section, () => [...new Set(changes.map(({ id }) => known.get(id)))].filter(Boolean));
  const row = ({ id, before, after, was, now, at, reasons }) => make("tr",
    rowHeader(known.has(id) ? opener(known.get(id), section) : id),
    make("td.long", paragraphs(reasons), at && make("p.quiet", at.slice(0, 16).replace("T", " "))),
    make("td.number", `${was ?? pointsText(before)} → ${now ?? pointsText(after)}`));
  const body = make("tbody");
  const table = byId(section).appendChild(make("table.list.pairs.stacks", body));
  appendSome(body, changes, row, FIRST_STUDENTS, table);
}

drawFigures();
drawDistribution();
drawCauses();
drawReview();
drawAdjustments();
if (summary.changes.length) drawChanges("changes", summary.changes);
if (summary.earlier.length) drawChanges("earlier", summary.earlier);
