// Runs the player's requests in turn, and shows messages and that work is going on.

import { byId } from "./dom.js";
import { NoAnswer, untilBack } from "./server.js";

/** Milliseconds after which a task shows that it is still at work. */
const SLOW = 200;

let queue = Promise.resolve();
let waiting = 0;
let isWatching = false;
/** @type {() => unknown} */
let recover = () => {};

/**
 * @param {string} [text]
 * @param {"" | "good" | "bad" | "working"} [tone]
 */
export function say(text = "", tone = "") {
  // The reader names places as files do, but the page has only one text.
  byId("message").textContent = text.replace(/\bpuzzle:(\d+):/g, "Line $1:").replace(/^puzzle:/, "The text");
  byId("message").className = tone;
  // The room that a long message takes is kept, so that the board does not jump to and fro.
  byId("status").style.minHeight = `${byId("status").getBoundingClientRect().height}px`;
}

/** Gives back the room that long messages have taken. */
export function shrinkStatus() {
  byId("status").style.minHeight = "";
}

/** @param {() => unknown} task to run when a server that did not answer does again */
export function onServerBack(task) {
  recover = task;
}

async function watchServer() {
  if (isWatching) return;
  isWatching = true;
  await untilBack();
  isWatching = false;
  enqueue(recover);
}

/**
 * Runs a task after those before it, so that quick clicks each see the result of the last.
 * @param {() => unknown} task whose failure becomes the message
 * @param {string} [doing] what to say if it is slow
 */
export function enqueue(task, doing = "Working…") {
  count(1);
  queue = queue.then(async () => {
    const timer = setTimeout(say, SLOW, doing, "working");
    try {
      await task();
      if (byId("message").className === "working") say();
    } catch (error) {
      say(/** @type {Error} */ (error).message, "bad");
      if (error instanceof NoAnswer) watchServer();
    }
    clearTimeout(timer);
    count(-1);
  });
}

/** @param {Promise<unknown>} work that goes on beside the queue, and holds up no task */
export function alongside(work) {
  count(1);
  work.finally(() => count(-1));
}

/** @param {number} change in the number of tasks not yet done */
function count(change) {
  waiting += change;
  byId("board").setAttribute("aria-busy", String(waiting > 0));
}
