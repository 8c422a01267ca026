"use strict";

const byId = (id) => document.getElementById(id);

// report/html.py writes these lines, and gives the order of each part's fields.
const records = byId("records").textContent.split("\n");
const parts = records.filter((line) => line.startsWith("["));
const [summary, ...submissions] = records
  .filter((line) => line.startsWith("{"))
  .map((line) => JSON.parse(line));
const part = (number) => JSON.parse(parts[number]);
const partsOf = (number) => part(number).map(part);

const nameOf = (submission) => submission.name || submission.id;
const number = (value) => String(Number(value.toFixed(2)));
const pointsText = (score) => (score === null ? "no score" : number(score));
const scoreText = ({ score, max }) =>
  score === null ? "no score" : `${number(score)}/${number(max)}`;
const adjustmentText = ({ kind, points, reason }) =>
  `${points > 0 ? "+" : ""}${number(points)} (${kind}): ${reason}`;

/** An element such as "p.quiet". Strings become text nodes, so data is never read as markup. */
function make(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

function button(selector, label, onclick) {
  return Object.assign(make(selector, label), { onclick });
}

const verdictLabel = (verdict) => make(`span.verdict.${verdict}`, summary.verdicts[verdict]);
const rowHeader = (...content) => Object.assign(make("th", ...content), { scope: "row" });

/** Appends the first few items, and puts a button for the rest after them or after `anchor`. */
function appendSome(parent, items, draw, limit, anchor) {
  const append = (some) => some.map((item) => parent.appendChild(draw(item)));
  const last = append(items.slice(0, limit)).pop();
  if (items.length <= limit) return;
  const more = button("button.more", `Show all ${items.length}`, () => {
    more.remove();
    append(items.slice(limit))[0].querySelector("button, summary")?.focus();
  });
  (anchor ?? last).after(more);
}
