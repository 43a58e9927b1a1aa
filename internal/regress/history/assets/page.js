
// Fills each card when it comes into view, and each table when it is opened, so that the size of
// the history does not matter. Text from the repository only ever goes in as text nodes.

/**
 * @typedef {{commit: number, since: number, label: string, detail: string, tone: string}} Mark
 * @typedef {{commit: number, level: number, low: number, high: number}} Point
 * @typedef {object} Card as in card.go
 * @property {string} name
 * @property {string} qualified
 * @property {string} unit
 * @property {boolean} relative
 * @property {string} change
 * @property {string} interval
 * @property {number[]} points
 * @property {number} last
 * @property {number[]} unknown
 * @property {Mark[]} marks
 */

/** @type {{commits: [hash: string, subject: string, day: string, skipped: string][], cards: Card[]}} */
const data = JSON.parse(document.getElementById("data").textContent);
const sections = [...document.querySelectorAll(".card")];
const skipped = [...data.commits.keys()].filter((commit) => data.commits[commit][3]);

/** @type {(card: Card) => Point[]} */
function pointsOf(card) {
  const points = [];
  for (let i = 0; i < card.points.length; i += 4) {
    const [later, level, low, high] = card.points.slice(i, i + 4);
    points.push({ commit: (points.at(-1)?.commit ?? 0) + later, level, low, high });
  }
  return points;
}

/** @type {(card: Card, value: number) => string} */
function figure(card, value) {
  return card.relative ? `${value > 0 ? "+" : ""}${value.toFixed(2)}%` : value.toLocaleString("en");
}

/** @type {(commit: number) => string} */
const nameOf = (commit) => `${data.commits[commit][0].slice(0, 12)} ${data.commits[commit][1]}`;

/**
 * Returns a card's level at a commit and its interval, or why it has none.
 * @type {(card: Card, points: Point[], commit: number) => [level: string, detail: string]}
 */
function levelAt(card, points, commit) {
  const reason = data.commits[commit][3];
  if (reason) return ["skipped", `as it ${reason}`];
  const point = points.findLast((p) => p.commit <= commit);
  if (!point || commit > card.last || card.unknown.includes(commit)) return ["not measured", ""];
  if (!card.relative) return [`${figure(card, point.level)} ${card.unit}`, ""];
  const interval = point.low === point.high ? "" : `(${figure(card, point.low)} to ${figure(card, point.high)})`;
  return [`${figure(card, point.level)} since the start`, interval];
}

/** @type {(mark: Mark) => HTMLElement} */
const markLabel = (mark) => element("strong", { class: `mark ${mark.tone}` }, mark.label);

/**
 * Returns a table of two columns, in which each cell has a line of small print.
 * @type {(titles: string[], rows: [text: string, detail: string][][]) => HTMLElement}
 */
function table(titles, rows) {
  const cell = ([text, detail], i) => element(i ? "td" : "th", i ? {} : { scope: "row" }, text, element("small", {}, detail));
  const body = element("tbody", {});
  for (const row of rows) body.append(element("tr", {}, ...row.map(cell)));
  return element("table", {}, element("thead", {}, element("tr", {}, ...titles.map((title) => element("th", {}, title)))), body);
}

/**
 * Returns a table of the commits that moved the level or were skipped, which is filled when it is opened.
 * @type {(card: Card, points: Point[]) => HTMLElement}
 */
function numbers(card, points) {
  const details = element("details", {}, element("summary", {}, "Numbers"));
  details.addEventListener("toggle", () => {
    const commits = [...new Set([...points.map((p) => p.commit), ...skipped])].sort((a, b) => b - a);
    const rows = commits.map((commit) => [[nameOf(commit), data.commits[commit][2]], levelAt(card, points, commit)]);
    details.append(element("div", { class: "numbers", tabindex: "0" }, table(["Commit", "Level (95% interval)"], rows)));
  }, { once: true });
  return details;
}

/** @param {HTMLElement} section */
function fill(section) {
  const template = section.querySelector("template");
  if (!template) return;
  template.replaceWith(template.content);
  const card = data.cards[sections.indexOf(section)];
  const points = pointsOf(card);
  addReadout(section.querySelector(".chart"), {
    stops: [...data.commits.keys()],
    start: card.last,
    marked: [...card.marks.map((mark) => mark.commit), ...skipped].sort((a, b) => a - b),
    describe: (commit) => [
      element("strong", {}, nameOf(commit)),
      element("span", {}, levelAt(card, points, commit).join(" ").trim()),
      ...card.marks.filter((mark) => mark.commit === commit).map(markLabel),
    ],
  });
  const marks = card.marks.toReversed().map((mark) => element("li", {},
    markLabel(mark), mark.detail && ` (${mark.detail})`,
    mark.commit - mark.since > 1 ? ` over ${mark.commit - mark.since} commits, up to ` : " at ", nameOf(mark.commit)));
  section.append(element("ul", { class: "marks" }, ...marks), numbers(card, points));
}

const nearView = new IntersectionObserver((entries) => {
  for (const entry of entries) if (entry.isIntersecting) fill(entry.target);
}, { rootMargin: "1500px" });
sections.forEach((section) => nearView.observe(section));
sections.slice(0, 1).forEach(fill); // so that Tab finds a chart, however far down they start
window.addEventListener("beforeprint", () => sections.filter((section) => !section.hidden).forEach(fill));

const form = document.querySelector(".filter");
const controls = Object.fromEntries(["filter", "marked", "as-table", "count", "overview"].map((id) => [id, document.getElementById(id)]));

/** @type {(card: Card) => Mark[]} */
const findingsOf = (card) => card.marks.filter((mark) => mark.tone !== "seam");

/** @type {(word: string) => number} the commit whose id starts with word, or -1 */
const commitOf = (word) => (word.length < 7 ? -1 : data.commits.findIndex(([hash]) => hash.startsWith(word)));

/**
 * Returns a test for one word of the filter. A whole name keeps only that benchmark, and a commit's
 * id those that changed at it, or else over it. Any other word may be part of a name, a unit or a mark.
 * @type {(word: string) => (card: Card) => boolean}
 */
function matcher(word) {
  const named = (card) => [card.name, card.qualified, card.qualified.slice(card.qualified.indexOf(".Benchmark") + 1)]
    .some((name) => name.toLowerCase() === word);
  if (data.cards.some(named)) return named;
  const commit = commitOf(word);
  const markedAt = (card) => card.marks.some((mark) => mark.commit === commit);
  if (data.cards.some(markedAt)) return markedAt;
  if (commit >= 0) return (card) => card.marks.some((mark) => mark.since < commit && commit < mark.commit);
  return (card) => [card.qualified, card.unit, ...card.marks.map((mark) => `${mark.label} ${nameOf(mark.commit)}`)]
    .some((text) => text.toLowerCase().includes(word));
}

function applyFilter() {
  const words = controls.filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const matchers = words.map(matcher);
  const kept = data.cards.filter((card, i) => {
    sections[i].hidden = !matchers.every((matches) => matches(card)) || (controls.marked.checked && findingsOf(card).length === 0);
    return !sections[i].hidden;
  });
  const commit = words.map(commitOf).find((found) => found >= 0);
  const outcome = commit !== undefined && (data.commits[commit][3] ? "skipped" : kept.length === 0 ? "no step or creep" : "");
  controls.count.textContent = `${kept.length} of ${sections.length}${outcome ? ` · ${outcome}: ${nameOf(commit)}` : ""}`;

  const asTable = controls["as-table"].checked;
  const row = (card) => {
    const latest = findingsOf(card).at(-1);
    return [[`${card.name} ${card.unit}`, latest ? `${latest.label}: ${nameOf(latest.commit)}` : ""], [card.change, card.interval]];
  };
  controls.overview.hidden = !asTable;
  document.querySelector(".cards").hidden = asTable;
  controls.overview.replaceChildren(...(asTable ? [table(["Benchmark, and its latest step or creep", "Since the start"], kept.map(row))] : []));
}
form.addEventListener("input", applyFilter);
form.addEventListener("submit", (event) => event.preventDefault());
applyFilter();

for (const link of document.querySelectorAll('a[href^="#chart-"]')) {
  link.addEventListener("click", () => {
    form.reset();
    applyFilter();
  });
}

for (const button of document.querySelectorAll(".copy button")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const code = button.previousElementSibling;
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected"; // a page that is served over plain HTTP has no clipboard
    }
  });
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}
