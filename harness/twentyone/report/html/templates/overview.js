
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
    const range = tenth === 10 ? "100" : `${tenth * 10}–${tenth * 10 + 9}`;
    byId("distribution").append(
      make("li", make("span.range", range), bar, make("b", String(count))));
  });
}

/** Submissions, each beside what `describe` says of it. */
function studentList(students, describe) {
  const body = make("tbody");
  const table = make("table.list.pairs", body);
  const list = make("div", table);
  const row = (each) => make("tr",
    rowHeader(opener(each, students)), make("td", describe(each)), make("td.number", scoreText(each)));
  appendSome(body, students, row, FIRST_STUDENTS, table);
  return list;
}

const paragraphs = (sentences) => sentences.map((sentence) => make("p", sentence));

function causeStudents(cause) {
  const isCause = ([code, rule]) => code === cause.code && rule === cause.rule;
  const students = submissions.filter(({ findings }) => findings.some(isCause));
  return studentList(students, ({ findings }) => findings.filter(isCause).map(([, , number]) => {
    const [message, place] = part(number);
    return make("p", message, " ", make("code", place));
  }));
}

function causeRow(cause) {
  const bar = make("span.bar");
  bar.style.width = `${(100 * cause.count) / summary.causes[0].count}%`;
  const percent = Math.round((100 * cause.count) / submissions.length);
  const heading = make("summary",
    make("b", String(cause.count)), make("span.track", bar),
    make("span.quiet", `${percent || "<1"}%`),
    make("span", make("b", cause.code), " ", make("span.tag", cause.rule),
      make("span.quiet.example", cause.count > 1 && "For example: ", cause.message)));
  const row = make("details.cause", heading);
  heading.addEventListener("click", () => row.append(causeStudents(cause)), { once: true });
  return row;
}

function drawCauses() {
  appendSome(byId("causes"), summary.causes, causeRow, FIRST_CAUSES);
  if (!summary.causes.length) byId("causes").append(make("p.quiet", "No mistakes were found."));
}

function drawReview() {
  byId("review").querySelector(".count").append(String(flagged.length));
  byId("review").append(flagged.length
    ? studentList(flagged, ({ review }) => paragraphs(review))
    : make("p.card.quiet", "No submission needs a person's look."));
}

function drawAdjustments() {
  const adjusted = submissions.filter(({ adjustments }) => adjustments.length > 0);
  byId("adjustments").append(adjusted.length
    ? studentList(adjusted, ({ adjustments }) => paragraphs(adjustments.map(adjustmentText)))
    : make("p.card.quiet", "No individual score was adjusted."));
}

function drawChanges() {
  const known = new Map(submissions.map((submission) => [submission.id, submission]));
  const changed = summary.changes.map(({ id }) => known.get(id)).filter(Boolean);
  const row = ({ id, before, after, reasons }) => make("tr",
    rowHeader(known.has(id) ? opener(known.get(id), changed) : id),
    make("td", paragraphs(reasons)),
    make("td.number", `${pointsText(before)} → ${pointsText(after)}`));
  const body = make("tbody");
  const table = byId("changes").appendChild(make("table.list.pairs", body));
  appendSome(body, summary.changes, row, FIRST_STUDENTS, table);
}

drawFigures();
drawDistribution();
drawCauses();
drawReview();
drawAdjustments();
if (summary.changes.length) drawChanges();
