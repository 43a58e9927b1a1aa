
/**
 * One cell being filled, with the lead after taking either end. Numbers are BigInt, so that any
 * row that the solvers take is exact here too.
 * @typedef {{i: number, j: number, left: bigint, right: bigint, value: bigint}} Step
 */

const longestRow = 12;

/**
 * Reads a row as it is typed or pasted, and throws an Error that says what is wrong with it.
 * @param {string} text
 * @returns {bigint[]}
 */
function parseRow(text) {
  const list = text.normalize("NFKC").replace(/[−–]/g, "-").trim()
    .replace(/^[a-z]\w*\s*=\s*/i, "").replace(/^[[({]|[\])}]$/g, "").trim().replace(/[,;]$/, "").trim();
  if (list === "") throw new Error("Type a row of whole numbers, such as 1, 5, 233, 7.");
  const words = list.split(/\s*[,;]\s*|\s+/);
  if (words.length > longestRow) throw new Error(`The row has ${words.length} numbers; the table has room for ${longestRow}.`);
  const row = words.map((word, i) => {
    if (word === "") throw new Error(`Number ${i + 1} is missing.`);
    if (!/^[+-]?\d+$/.test(word)) throw new Error(`Number ${i + 1}, “${word}”, is not a whole number.`);
    if (/^0\d\d$/.test(word)) throw new Error(`Number ${i + 1} is “${word}”; write numbers without thousands separators.`);
    return BigInt(word);
  });
  if (row.reduce((sum, x) => sum + (x < 0n ? -x : x), 0n) >= 2n ** 63n) {
    throw new Error("The numbers are too large: without their signs they must sum to less than 2^63.");
  }
  return row;
}

/**
 * Lists the cells of length 2 and more in the order in which the solvers fill them.
 * @param {bigint[]} a
 * @returns {Step[]}
 */
function stepsOf(a) {
  const lead = [...a];
  const steps = [];
  for (let length = 2; length <= a.length; length++) {
    for (let i = 0, j = length - 1; j < a.length; i++, j++) {
      const left = a[i] - lead[i + 1];
      const right = a[j] - lead[i];
      lead[i] = left > right ? left : right;
      steps.push({ i, j, left, right, value: lead[i] });
    }
  }
  return steps;
}

/** @type {(x: bigint) => string} */
const signed = (x) => String(x).replace("-", "−");

/**
 * @param {HTMLTableElement} table
 * @param {string} heading
 * @param {{text?: string, role?: string, heading?: boolean}[]} cells
 */
function addRow(table, heading, cells) {
  const row = table.insertRow();
  for (const cell of [{ text: heading, heading: true }, ...cells]) {
    const element = row.appendChild(document.createElement(cell.heading ? "th" : "td"));
    element.textContent = cell.text ?? "";
    if (cell.role) element.className = cell.role;
  }
}

/**
 * @param {HTMLTableElement} table
 * @param {bigint[]} a
 * @param {Step[]} done
 */
function drawTable(table, a, done) {
  const now = done.at(-1);
  const lead = a.map((x, i) => Object.assign([], { [i]: x }));
  for (const step of done) lead[step.i][step.j] = step.value;
  /** @type {(i: number, j: number) => string} */
  const roleOf = (i, j) => {
    if (j < i) return "unused";
    if (i === now?.i && j === now.j) return "written";
    return now && ((i === now.i + 1 && j === now.j) || (i === now.i && j === now.j - 1)) ? "read" : "";
  };
  startTable(table, "j", a, now);
  lead.forEach((row, i) =>
    addRow(table, `i = ${i}`, a.map((_, j) => ({ text: j in row ? signed(row[j]) : "", role: roleOf(i, j) }))));
}

/**
 * Shows the array before and after the step, since the step overwrites a cell that it reads.
 * @param {HTMLTableElement} table
 * @param {bigint[]} a
 * @param {Step[]} done
 */
function drawArray(table, a, done) {
  const now = done.at(-1);
  const cells = a.map((x) => ({ value: x, length: 1 }));
  /** @type {(heading: string, roleOf: (i: number) => string | false) => void} */
  const addArray = (heading, roleOf) =>
    addRow(table, heading, cells.map((cell, i) => ({
      text: signed(cell.value),
      role: roleOf(i) || (now && cell.length <= now.j - now.i ? "stale" : ""),
    })));
  startTable(table, "i", a, now);
  for (const step of done) {
    if (step === now) addArray("before", (i) => (i === now.i || i === now.i + 1) && "read");
    cells[step.i] = { value: step.value, length: step.j - step.i + 1 };
  }
  addArray(now ? "after" : "lead", (i) => i === now?.i && "written");
}

/**
 * Empties a table down to its indexes and the row, whose two ends the step reads.
 * @param {HTMLTableElement} table
 * @param {string} index
 * @param {bigint[]} a
 * @param {Step | undefined} now
 */
function startTable(table, index, a, now) {
  table.replaceChildren();
  addRow(table, index, a.map((_, i) => ({ text: String(i), heading: true })));
  addRow(table, "a", a.map((x, i) => ({ text: signed(x), heading: true, role: i === now?.i || i === now?.j ? "number read" : "number" })));
}

/**
 * @param {bigint[]} a
 * @param {Step | undefined} now
 * @param {boolean} last
 * @param {DOMStringMap} answers the game's answer for a win, a draw and a loss
 * @returns {string}
 */
function storyOf(a, now, last, answers) {
  let story = "With one number left, the mover takes it, so the row itself fills the diagonal and the array.";
  if (now) {
    const { i, j, left, right } = now;
    /** @type {(taken: bigint, lead: bigint) => string} */
    const sum = (taken, lead) => `${signed(taken)} − ${taken - lead < 0n ? `(${signed(taken - lead)})` : taken - lead} = ${signed(lead)}`;
    const best = left === right ? "Both are as good" : `The ${left > right ? "left" : "right"} is better`;
    story = `On ${j - i < 5 ? `[${a.slice(i, j + 1).map(signed).join(", ")}]` : `a[${i}] to a[${j}]`}, the left end gives ${sum(a[i], left)} and the right end ${sum(a[j], right)}. ${best}.`;
  }
  if (!last) return story;
  const value = now?.value ?? a[0];
  if (value === 0n) return `${story} So the game is a tie, and the answer is ${answers.draw}.`;
  const [margin, answer] = value > 0n ? [`${value} ahead`, answers.win] : [`${-value} behind`, answers.loss];
  return `${story} So the first player ends ${margin}, and the answer is ${answer}.`;
}

/**
 * Scrolls a table that is wider than the screen, but never the page.
 * @param {HTMLElement} cell
 */
function bringIntoView(cell) {
  const frame = cell.closest(".scrolls");
  frame.scrollLeft = cell.offsetLeft + (cell.offsetWidth - frame.clientWidth) / 2;
}

/** @param {HTMLElement} root */
function setUpStepper(root) {
  /** @type {(selector: string) => HTMLElement} */
  const part = (selector) => root.querySelector(selector);
  const input = root.querySelector("input");
  /** @type {bigint[]} */
  let a = [];
  /** @type {Step[]} */
  let steps = [];
  let shown = 0;

  /** @param {number} count the number of steps to show as done */
  function show(count) {
    if (a.length === 0) return;
    shown = Math.max(0, Math.min(steps.length, count));
    const done = steps.slice(0, shown);
    const now = done.at(-1);
    const [i, j, afterI, beforeJ] = now ? [now.i, now.j, now.i + 1, now.j - 1] : ["i", "j", "i+1", "j−1"];
    drawTable(part('[data-table="2d"]'), a, done);
    drawArray(part('[data-table="1d"]'), a, done);
    root.querySelectorAll("td.written").forEach(bringIntoView);
    part('[data-formula="2d"]').textContent = `lead[${i}][${j}] = max(a[${i}]−lead[${afterI}][${j}], a[${j}]−lead[${i}][${beforeJ}])`;
    part('[data-formula="1d"]').textContent = `lead[${i}] = max(a[${i}]−lead[${afterI}], a[${j}]−lead[${i}])`;
    part(".story").textContent = storyOf(a, now, shown === steps.length, root.dataset);
    part(".progress").textContent = `step ${shown} of ${steps.length}, length ${now ? now.j - now.i + 1 : 1}`;
  }

  function readRow() {
    let problem = "";
    try {
      a = parseRow(input.value);
    } catch (error) {
      [a, problem] = [[], error.message];
    }
    steps = stepsOf(a);
    root.style.setProperty("--length", String(a.length));
    root.style.setProperty("--digits", String(Math.max(2, ...[...a, ...steps.map((step) => step.value)].map((x) => String(x).length))));
    for (const result of root.querySelectorAll(".result")) result.hidden = Boolean(problem);
    for (const button of root.querySelectorAll("button")) button.disabled = Boolean(problem);
    show(0);
    part(".problem").textContent = problem;
    part(".problem").hidden = !problem;
    input.setAttribute("aria-invalid", String(Boolean(problem)));
  }

  /** @type {Record<string, () => number>} */
  const targets = { Home: () => 0, ArrowLeft: () => shown - 1, ArrowRight: () => shown + 1, End: () => steps.length };
  /** @param {string} key */
  function go(key) {
    show(targets[key]());
    root.scrollIntoView({ block: "nearest" });
  }
  for (const button of root.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      go(button.dataset.go);
      button.focus(); // Safari leaves a clicked button without the focus, and so without the keys
    });
  }
  root.addEventListener("keydown", (event) => {
    if (event.target === input) {
      if (event.key === "Enter") root.focus();
    } else if (event.key in targets && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(event.key);
    }
  });
  input.addEventListener("input", readRow);
  readRow();
  root.hidden = false;
}

document.querySelectorAll(".stepper").forEach(setUpStepper);
