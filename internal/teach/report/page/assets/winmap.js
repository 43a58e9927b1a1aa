
/**
 * Where a picture's cells lie, in its own coordinates: the centre of cell (0, 0), and the step to
 * the next size and the next total.
 * @typedef {{origin: number[], size: number[], total: number[]}} Cells
 */

/** @param {HTMLElement} root */
function setUpWinMap(root) {
  /** One string for each size from 1, with a 1 for each total that the first player loses. */
  const rows = root.dataset.rows.split(" ");
  const [sizeInput, totalInput] = root.querySelectorAll("input");
  const marker = root.querySelector(".marker");
  const pictures = [...root.querySelectorAll(".picture svg")];

  /** @type {(picture: SVGSVGElement) => Cells} */
  const cellsOf = (picture) => JSON.parse(picture.dataset.cells);

  /** @type {(size: number, total: number) => "win" | "loss" | "draw"} */
  const outcomeOf = (size, total) => ({ 0: "win", 1: "loss" })[rows[size - 1][total - 1]] ?? "draw";

  /** @type {(size: number, total: number) => void} */
  function mark(size, total) {
    const picture = pictures.find((svg) => svg.clientWidth > 0);
    marker.hidden = !picture || total > rows.at(-1).length;
    if (marker.hidden) return;
    const cells = cellsOf(picture);
    const [x, y] = [0, 1].map((axis) => cells.origin[axis] + size * cells.size[axis] + total * cells.total[axis]);
    const at = new DOMPoint(x, y).matrixTransform(picture.getScreenCTM());
    const frame = root.getBoundingClientRect();
    Object.assign(marker.style, { left: `${at.x - frame.left}px`, top: `${at.y - frame.top}px` });
  }

  /**
   * Offers the totals on either side as buttons, since a finger is wider than a cell.
   * @type {(size: number, total: number) => HTMLButtonElement[]}
   */
  function neighbours(size, total) {
    const each = 3;
    return Array.from({ length: 2 * each + 1 }, (_, i) => {
      const button = document.createElement("button");
      const near = Math.max(1, total - each) + i;
      Object.assign(button, { type: "button", value: near, textContent: near, className: outcomeOf(size, near) });
      button.setAttribute("aria-pressed", String(near === total));
      return button;
    });
  }

  function show() {
    const [size, total] = [sizeInput.valueAsNumber, totalInput.valueAsNumber];
    const valid = sizeInput.validity.valid && totalInput.validity.valid;
    root.querySelector(".near").replaceChildren(...(valid ? neighbours(size, total) : []));
    const output = root.querySelector("output");
    if (!valid) {
      output.textContent = `Type whole numbers: ${root.dataset.size} from 1 to ${rows.length}, and a total from 1 to ${totalInput.max}.`;
      marker.hidden = true;
      return;
    }
    const outcome = outcomeOf(size, total);
    const story = { win: "The first player wins", loss: "The second player wins", draw: "The numbers run out, and nobody wins" }[outcome];
    output.textContent = `${story}, so the answer is ${root.dataset[outcome]}.`;
    mark(size, total);
  }

  /** @type {(event: PointerEvent) => [size: number, total: number] | undefined} the cell that is pointed at */
  function cellAt(event) {
    const cells = cellsOf(event.currentTarget);
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM().inverse());
    const [size, total] = [cells.size, cells.total].map((step) => {
      const axis = step[0] ? 0 : 1;
      return Math.round(([at.x, at.y][axis] - cells.origin[axis]) / step[axis]);
    });
    return size < 1 || size > rows.length || total < 1 || total > rows.at(-1).length ? undefined : [size, total];
  }

  // Only a click changes the look-up. The cell under a mouse is named beside it.
  const pointed = root.querySelector(".pointed");
  for (const picture of pictures) {
    picture.addEventListener("click", (event) => {
      const cell = cellAt(event);
      if (!cell) return;
      [sizeInput.value, totalInput.value] = cell;
      show();
    });
    picture.addEventListener("pointermove", (event) => {
      const cell = event.pointerType === "mouse" && cellAt(event);
      pointed.textContent = cell ? `${root.dataset.size} = ${cell[0]}, total ${cell[1]}: ${root.dataset[outcomeOf(...cell)]}` : "";
    });
    picture.addEventListener("pointerleave", () => (pointed.textContent = ""));
  }
  root.querySelector(".near").addEventListener("click", (event) => {
    if (!event.target.value) return;
    totalInput.value = event.target.value;
    show();
    root.querySelector('[aria-pressed="true"]')?.focus({ preventScroll: true });
  });
  root.addEventListener("input", show);
  root.querySelector(".lookup").hidden = false;
  new ResizeObserver(show).observe(root.querySelector("figure"));
}

document.querySelectorAll(".win-map").forEach(setUpWinMap);
