// Connects the buttons and keys to the game and the editor, and starts the page.

import { board, fit } from "./board.js";
import { byId, field } from "./dom.js";
import * as editor from "./editor.js";
import * as game from "./game.js";
import { activate, goToMarked } from "./game_board.js";
import { restorePlace } from "./place.js";
import { enqueue, onServerBack, shrinkStatus } from "./status.js";
import { load, save } from "./storage.js";

const isEditing = () => !byId("editing").hidden;

/** @param {boolean} editing */
function setEditing(editing) {
  byId("playing").hidden = editing;
  byId("editing").hidden = !editing;
  save("editing", editing);
  if (!editing) editor.stopJudging();
  // The button that had the focus is now hidden.
  byId(editing ? "use" : "edit").focus({ preventScroll: true });
}

/** @type {(steps: number) => unknown} */
const travel = steps => (isEditing() ? editor : game).travel(steps);

/**
 * @param {string} id of a button
 * @param {() => unknown} task
 * @param {string} [doing] what to say if it is slow
 */
function onPress(id, task, doing) {
  byId(id).onclick = () => enqueue(task, doing);
}

onPress("hint", () => game.consult("hint"), "Looking for a hint…");
onPress("solve", () => game.consult("solve"), "Solving…");
onPress("clear", game.clear);
for (const id of ["undo", "undo-edit"]) onPress(id, () => travel(-1));
for (const id of ["redo", "redo-edit"]) onPress(id, () => travel(1));
for (const button of document.querySelectorAll("[data-example]")) {
  onPress(button.id, () => game.playExample(Number(button.getAttribute("data-example"))), "Making a puzzle…");
}
onPress("edit", async () => {
  await editor.begin(game.view);
  setEditing(true);
});
onPress("use", async () => {
  editor.stopJudging();
  await game.playText(field("text").value);
  setEditing(false);
  goToMarked(game.view);
}, "Counting the solutions…");
onPress("empty", editor.empty);
onPress("cancel", () => {
  setEditing(false);
  game.show();
});

field("text").oninput = editor.onEdit;
for (const side of editor.SIDES) {
  field(side).oninput = () => enqueue(() => editor.resize(side));
  field(side).onblur = () => enqueue(() => editor.showSide(side));
}

// The browser's own undo knows only what was typed, and would mix that into text that a click has written.
addEventListener("beforeinput", event => {
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault();
  enqueue(() => travel(event.inputType === "historyUndo" ? -1 : 1));
});
addEventListener("keydown", event => {
  if (event.altKey) return;
  const key = event.key.toLowerCase(), isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && (key === "z" || key === "y")) {
    event.preventDefault();
    enqueue(() => travel(key === "y" || event.shiftKey ? 1 : -1));
  } else if (key === "h" && !isCommand && !event.repeat && !isEditing()) {
    byId("hint").click();
  }
});
addEventListener("resize", shrinkStatus);
new ResizeObserver(fit).observe(/** @type {Element} */ (board.parentElement), { box: "border-box" });
board.onpointerleave = event => {
  if (event.pointerType === "mouse") activate("");
};

async function start() {
  if (await game.resume() && load("editing") && editor.hasDraft()) {
    setEditing(true);
    await editor.show();
  } else {
    save("editing", false);
  }
  restorePlace();
}

onServerBack(() => game.view ? (isEditing() ? editor : game).show() : start());
enqueue(start);
