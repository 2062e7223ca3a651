// Undo and redo, kept across reloads.

import { load, save } from "./storage.js";

/** The characters of JSON that one timeline may save. Browsers allow a site about five million. */
const MAX_SAVED = 1e6;
/** The most steps of undo, and of redo, that outlast a reload. */
const MAX_REACH = 128;

/** @template State */
export class Timeline {
  /** @param {string} key under which it is saved */
  constructor(key) {
    const saved = load(key);
    this.key = key;
    /** @type {State[]} */
    this.states = saved?.states ?? [];
    /** @type {number} the index of the present */
    this.now = saved?.now ?? -1;
  }

  /**
   * @param {number} [steps] from the present: -1 to undo, 1 to redo
   * @returns {State | undefined}
   */
  peek(steps = 0) {
    return this.states[this.now + steps];
  }

  /** @param {number} steps to a state that peek has found */
  move(steps) {
    this.now += steps;
    this.save();
  }

  /**
   * Makes a state the present, unless it is already. What was undone is forgotten.
   * @param {State} state
   * @param {boolean} [replacing] the present leaves no step to undo
   */
  push(state, replacing = false) {
    if (JSON.stringify(state) === JSON.stringify(this.peek())) return;
    if (!replacing) this.now++;
    this.states.splice(this.now, Infinity, state);
    this.save();
  }

  /** @param {State} state to stand for the present, with undo and redo as they are */
  amend(state) {
    this.states[this.now] = state;
    this.save();
  }

  /** Saves the present, and as many states around it as there is room for. */
  save() {
    for (let reach = MAX_REACH; ; reach >>= 1) {
      const first = Math.max(0, this.now - reach);
      const part = { states: this.states.slice(first, this.now + reach + 1), now: this.now - first };
      if (reach === 0 || JSON.stringify(part).length <= MAX_SAVED) return save(this.key, part);
    }
  }
}
