// Draws the view that the server sends, and sends back what the player does.
// A bridge is [row, col, row, col, count].

const CELL = 48, RADIUS = 16, LANE = 4.5, MARGIN = 16;
const MIN_SCALE = 0.45, MAX_SCALE = 1.5, MAX_SIDE = 100;
const ARROWS = { ArrowUp: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, 0] };

const $ = id => document.getElementById(id);
const board = $("board");

let game = null;  // the latest view
let past = [];    // the bridges before each change
let active = "";  // the place of the island whose possible bridges show
let draft = null; // in the editor: rows of numbers

// Talking to the server

async function ask(action, request) {
  let response;
  try {
    response = await fetch("api/" + action, { method: "POST", body: JSON.stringify(request) });
  } catch {
    throw new Error("The server does not answer. Is “puzzle bridges play” still running?");
  }
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// Tasks run in turn, so that quick clicks each see the result of the one before.
let queue = Promise.resolve(), waiting = 0;
function enqueue(task) {
  waiting++;
  board.ariaBusy = "true";
  queue = queue.then(task).catch(error => say(error.message, "bad")).then(() => {
    board.ariaBusy = String(--waiting > 0);
  });
}

function say(text, tone = "") {
  $("message").textContent = text ?? "";
  $("message").className = tone;
}

// Drawing

const centre = index => MARGIN + (index + 0.5) * CELL;
const pair = bridge => bridge.slice(0, 4).join();
const ends = bridge => [bridge.slice(0, 2).join(), bridge.slice(2, 4).join()];

function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS(board.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

function addLine(parent, kind, [row1, col1, row2, col2], lane = 0) {
  const [dx, dy] = row1 === row2 ? [0, lane] : [lane, 0];
  add(parent, "line", { class: kind, x1: centre(col1) + dx, y1: centre(row1) + dy, x2: centre(col2) + dx, y2: centre(row2) + dy });
}

function addIsland(row, col, number, attributes) {
  const island = add(board, "g", { "data-at": [row, col], ...attributes });
  add(island, "circle", { cx: centre(col), cy: centre(row), r: RADIUS });
  add(island, "text", { x: centre(col), y: centre(row) }, number);
  return island;
}

function fit() {
  const { width, height } = board.viewBox.baseVal, frame = board.parentElement;
  const room = Math.min((frame.offsetWidth - 2 * MARGIN) / width, (frame.offsetHeight - 2 * MARGIN) / height);
  const scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, room));
  board.setAttribute("width", Math.floor(width * scale));
  board.setAttribute("height", Math.floor(height * scale));
}

function drawGrid(rows, cols) {
  board.replaceChildren();
  board.setAttribute("viewBox", `0 0 ${MARGIN + cols * CELL} ${MARGIN + rows * CELL}`);
  fit();
  for (let row = 0; row < rows; row++) {
    addLine(board, "grid", [row, 0, row, cols - 1]);
    add(board, "text", { class: "axis", x: MARGIN / 2, y: centre(row) }, row);
  }
  for (let col = 0; col < cols; col++) {
    addLine(board, "grid", [0, col, rows - 1, col]);
    add(board, "text", { class: "axis", x: centre(col), y: MARGIN / 2 }, col);
  }
}

// Playing

// links returns what can be clicked: the bridges drawn, and those that could be.
function links() {
  const byPair = new Map(game.moves.map(move => [pair(move), [...move.slice(0, 4), 0]]));
  for (const bridge of game.bridges) byPair.set(pair(bridge), bridge);
  return [...byPair.values()];
}

function drawLink(layer, bridge, canGrow) {
  const count = bridge[4];
  const link = add(layer, "g", { class: "link", "data-pair": pair(bridge), "data-count": count });
  if (game.hint?.bridge && pair(game.hint.bridge) === pair(bridge)) {
    link.classList.add(game.hint.kind === "mistake" ? "wrong" : "hinted");
  }
  addLine(link, "target", bridge);
  for (const lane of [[], [0], [-LANE, LANE]][count]) addLine(link, "bridge", bridge, lane);
  if (canGrow) addLine(link, "possible", bridge, count * 1.5 * LANE);
  link.onclick = () => cycle(bridge);
}

function drawGame() {
  const focused = document.activeElement?.dataset.at;
  drawGrid(game.rows, game.cols);
  board.classList.toggle("solved", game.solved);
  const layer = add(board, "g", {}), moves = new Set(game.moves.map(pair));
  for (const bridge of links()) drawLink(layer, bridge, moves.has(pair(bridge)));
  for (const { row, col, number, has } of game.islands) {
    const island = addIsland(row, col, number, {
      class: "island" + (has === number ? " full" : has > number ? " over" : ""),
      tabindex: 0, role: "img", "aria-label": `${number} at row ${row}, column ${col}, with ${has} bridges`,
    });
    island.onpointerenter = island.onfocus = () => activate(island.dataset.at);
    island.onkeydown = event => steer(event, row, col);
    if (island.dataset.at === focused) island.focus({ preventScroll: true });
  }
  activate(active);
  $("undo").disabled = past.length === 0;
}

// activate shows an island's links, and puts them on top to take the clicks where two cross.
function activate(at) {
  active = at;
  for (const link of board.querySelectorAll(".link")) {
    const own = ends(link.dataset.pair.split(",")).includes(at);
    link.classList.toggle("shown", own);
    if (own) link.parentNode.append(link);
  }
}

function steer(event, row, col) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  const bridge = links().find(b => ends(b).includes([row, col].join()) &&
    [Math.sign(b[0] + b[2] - 2 * row), Math.sign(b[1] + b[3] - 2 * col)].join() === ARROWS[event.key].join());
  if (bridge) cycle(bridge);
}

function show(view) {
  game = view;
  drawGame();
  say(view.message, view.solved ? "good" : view.hint?.kind === "mistake" ? "bad" : "");
}

async function update(action, bridges) {
  const view = await ask(action, { puzzle: game.puzzle, bridges });
  if (String(view.bridges) !== String(game.bridges)) past.push(game.bridges);
  show(view);
}

function cycle(clicked) {
  enqueue(() => {
    const link = links().find(bridge => pair(bridge) === pair(clicked));
    if (!link) return; // an earlier click has closed it
    const others = game.bridges.filter(bridge => pair(bridge) !== pair(link));
    return update("view", [...others, [...link.slice(0, 4), (link[4] + 1) % 3]]);
  });
}

function begin(view) {
  past = [];
  active = "";
  setDraft(null);
  show(view);
}

$("hint").onclick = () => enqueue(async () => {
  await update("hint", game.bridges);
  board.querySelector(".hinted, .wrong")?.scrollIntoView({ block: "nearest", inline: "nearest" });
});
$("solve").onclick = () => enqueue(() => update("solve", game.bridges));
$("clear").onclick = () => enqueue(() => update("view", []));
$("undo").onclick = () => enqueue(async () => {
  if (past.length === 0) return;
  const view = await ask("view", { puzzle: game.puzzle, bridges: past.at(-1) });
  past.pop();
  show(view);
});
for (const button of document.querySelectorAll("[data-example]")) {
  button.onclick = () => enqueue(async () => begin(await ask("start", { example: Number(button.dataset.example) })));
}
board.onpointerleave = event => {
  if (event.pointerType === "mouse") activate("");
};

// The editor

const numbersOf = view => view.puzzle.trim().split("\n").map(row => [...row].map(cell => Number(cell) || 0));

function setDraft(rows) {
  draft = rows;
  $("playing").hidden = draft !== null;
  $("editing").hidden = draft === null;
  if (!draft) return;
  $("rows").value = draft.length;
  $("cols").value = draft[0].length;
  drawGrid(draft.length, draft[0].length);
  draft.forEach((numbers, row) => numbers.forEach((number, col) => {
    if (number) addIsland(row, col, number, { class: "island" });
    const cell = add(board, "rect", {
      class: "cell", "data-cell": [row, col], x: centre(col) - CELL / 2, y: centre(row) - CELL / 2, width: CELL, height: CELL,
    });
    cell.onclick = cell.oncontextmenu = event => {
      event.preventDefault();
      draft[row][col] = (number + (event.type === "click" ? 1 : 8)) % 9;
      edit(draft);
    };
  }));
}

function edit(rows) {
  setDraft(rows);
  $("text").value = rows.map(numbers => numbers.map(number => number || ".").join("")).join("\n");
  say("");
}

function resize() {
  const side = id => ({ length: Math.max(1, Math.min(MAX_SIDE, Math.floor($(id).value) || 1)) });
  edit(Array.from(side("rows"), (_, row) => Array.from(side("cols"), (_, col) => draft[row]?.[col] ?? 0)));
}

$("edit").onclick = () => enqueue(() => edit(numbersOf(game)));
$("rows").onchange = $("cols").onchange = resize;
$("empty").onclick = () => edit(draft.map(numbers => numbers.fill(0)));
$("text").oninput = () => enqueue(async () => {
  const puzzle = $("text").value, view = await ask("view", { puzzle });
  if (!draft || puzzle !== $("text").value) return;
  setDraft(numbersOf(view));
  say(view.message);
});
$("use").onclick = () => enqueue(async () => begin(await ask("count", { puzzle: $("text").value })));
$("cancel").onclick = () => enqueue(() => {
  setDraft(null);
  show(game);
});

addEventListener("resize", fit);
enqueue(async () => begin(await ask("start", {})));
