// Keeps the keyboard's place across a reload.

import { byId } from "./dom.js";
import { goTo, islandAt } from "./game_board.js";
import { load, save } from "./storage.js";

/** Goes back to the place that was left, once the page is drawn, and from then on notes it on leaving. */
export function restorePlace() {
  const { id, at, selection } = load("place") ?? {};
  const control = id && byId(id);
  if (at) goTo(islandAt(at));
  if (control instanceof HTMLTextAreaElement) control.setSelectionRange(selection[0], selection[1]);
  if (control) control.focus();
  addEventListener("pagehide", savePlace);
}

function savePlace() {
  const focused = document.activeElement;
  const selection = focused instanceof HTMLTextAreaElement && [focused.selectionStart, focused.selectionEnd];
  save("place", { id: focused?.id, at: focused?.getAttribute("data-at"), selection });
}
