"use strict";

const byId = (id) => document.getElementById(id);

// class_report.py writes these lines, and gives the order of each part's fields.
const records = byId("records").textContent.split("\n");
const parts = records.filter((line) => line.startsWith("["));
const [summary, ...submissions] = records
  .filter((line) => line.startsWith("{"))
  .map((line) => JSON.parse(line));
const part = (number) => JSON.parse(parts[number]);
const partsOf = (number) => part(number).map(part);

const UNMARKED = { ø: "o", ł: "l", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Without case, accents and apostrophes, so that a name is found as any keyboard types it. */
const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’ʼ]/gu, "")
  .replace(/[^ -~]/g, (letter) => UNMARKED[letter] ?? letter);

const byName = new Map();
for (const submission of submissions) {
  const key = folded(submission.name);
  submission.namesakes = byName.get(key) ?? byName.set(key, []).get(key);
  submission.namesakes.push(submission);
}

function nameOf({ name, id, namesakes }) {
  return name && namesakes.length > 1 ? `${name} (${id})` : name || id;
}

/** What the page shows, as its address has it. address.js keeps the two alike. */
const view = { search: "", section: "", sort: "", student: "", from: "" };
/** The lists that a student is opened from, by `view.from`. Previous and Next follow that list. */
const lists = new Map();

const number = (value) => String(Number(value.toFixed(2)));
const pointsText = (score) => (score === null ? "no score" : number(score));
const scoreText = ({ score, max }) =>
  score === null ? "no score" : `${number(score)}/${number(max)}`;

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
