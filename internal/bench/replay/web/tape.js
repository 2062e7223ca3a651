// A Tape is a recorded game, in the form that encode.go describes. It knows
// nothing of the rules: moving to another step only flips the recorded cells.

/**
 * One game, as tapeData in encode.go describes it.
 * @typedef {object} TapeData
 * @property {number} lastRobot
 * @property {string} moves
 * @property {string} changes
 * @property {number} size
 * @property {string} gauges
 * @property {GameEvent[] | null} events
 * @property {number[][]} [killer]
 */

/** @typedef {{step: number, cell: number, kind: string, text: string}} GameEvent */
/** @typedef {{cell: number, since: number, destroyed: boolean}} MissedLambda */

// A copy of the board is kept after each stretch of this many bytes of
// changes, which bounds the work of a seek.
const KEYFRAME_BYTES = 8 << 20;

/**
 * @param {string} base64 gzipped bytes
 * @returns {Promise<Uint8Array>}
 */
async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Varints {
  /**
   * @param {Uint8Array} bytes
   * @param {number} at
   */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @returns {number} */
  unsigned() {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  /** @param {number} value */
  write(value) {
    for (; value > 127; value >>>= 7) this.bytes[this.at++] = value | 128;
    this.bytes[this.at++] = value;
  }

  /** @returns {number} */
  signed() {
    const value = this.unsigned();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }

  /**
   * Reads some signed numbers, and returns their running totals.
   * @param {number} count
   * @returns {Float64Array}
   */
  sums(count) {
    const totals = new Float64Array(count);
    for (let i = 0, total = 0; i < count; i++) totals[i] = total += this.signed();
    return totals;
  }
}

/**
 * Undoes encodeChanges. A flip is a cell times 32, plus a mask.
 * @param {Uint8Array} packed
 * @param {number} size of the result
 * @param {number} width of the mine
 * @returns {Uint8Array}
 */
function expand(packed, size, width) {
  const reader = new Varints(packed), out = new Varints(new Uint8Array(size));
  let before = /** @type {number[]} */ ([]), now = /** @type {number[]} */ ([]);
  while (reader.at < packed.length) {
    const expected = reader.unsigned() ? before.length : 0, lower = 32 * width;
    let i = 0, count = 0;
    for (let n = reader.unsigned(), flip = 0; n > 0; n--) {
      flip = (flip & ~31) + reader.unsigned();
      while (i < expected && before[i] + lower < (flip & ~31)) now[count++] = before[i++] + lower;
      const merged = i < expected && (before[i] + lower) >> 5 === flip >> 5 ? flip ^ (before[i++] & 31) : flip;
      if (merged & 31) now[count++] = merged;
    }
    while (i < expected) now[count++] = before[i++] + lower;
    now.length = count;
    out.write(count);
    for (let j = 0; j < count; j++) out.write(now[j] - (j ? now[j - 1] & ~31 : 0));
    [before, now] = [now, before];
  }
  return out.bytes;
}

class Tape {
  /**
   * @param {Uint8Array} board
   * @param {number} width
   * @param {TapeData} data
   * @returns {Promise<Tape>}
   */
  static async load(board, width, data) {
    const [gauges, changes, moves] = await Promise.all([data.gauges, data.changes, data.moves].map(unpack));
    return new Tape(board, data, gauges, expand(changes, data.size, width), new TextDecoder().decode(moves));
  }

  /**
   * @param {Uint8Array} board
   * @param {TapeData} data
   * @param {Uint8Array} gauges
   * @param {Uint8Array} changes
   * @param {string} moves
   */
  constructor(board, data, gauges, changes, moves) {
    this.steps = moves.length;
    this.moves = moves;
    this.lastRobot = data.lastRobot;
    this.events = data.events ?? [];
    this.killer = data.killer ?? [];
    this.changes = changes;
    const reader = new Varints(gauges);
    const column = () => reader.sums(this.steps + 1);
    /** Each gauge's reading at every step. */
    this.gauges = {robot: column(), score: column(), collected: column(), razors: column(), air: column(), water: column()};
    /** @type {MissedLambda[]} the lambdas that are never collected, in the order of their cells */
    this.missed = [];
    for (let n = reader.unsigned(), cell = 0; n > 0; n--) {
      cell += reader.unsigned();
      this.missed.push({cell, since: reader.unsigned(), destroyed: reader.unsigned() === 1});
    }
    /** The step at which the robot first stood on each cell. */
    this.visited = new Int32Array(board.length).fill(this.steps + 1);
    for (let step = this.steps; step >= 0; step--) this.visited[this.gauges.robot[step]] = step;
    this.step = 0;
    this.board = board.slice();
    /** Where each step's changes end. */
    this.ends = new Uint32Array(this.steps + 1);
    this.keyframes = [{step: 0, board}];
    this.index();
  }

  /** Winds to the end, and so fills in ends and keyframes. */
  index() {
    for (let step = 1, kept = 0; step <= this.steps; step++) {
      this.ends[step] = this.flip(this.ends[step - 1]);
      if (this.ends[step] - this.ends[kept] > KEYFRAME_BYTES) {
        this.keyframes.push({step, board: this.board.slice()});
        kept = step;
      }
    }
    this.step = this.steps;
  }

  /**
   * Makes or unmakes one step's changes, and returns where they end.
   * @param {number} at
   * @returns {number}
   */
  flip(at) {
    const reader = new Varints(this.changes, at);
    for (let n = reader.unsigned(), cell = 0; n > 0; n--) {
      const change = reader.unsigned();
      cell += Math.floor(change / 32);
      this.board[cell] ^= change & 31;
    }
    return reader.at;
  }

  /** @param {number} step */
  seek(step) {
    step = Math.min(step, this.steps);
    /** @type {(from: number) => number} */
    const work = from => Math.abs(this.ends[from] - this.ends[step]);
    for (const keyframe of this.keyframes) {
      if (work(keyframe.step) < work(this.step)) {
        this.board.set(keyframe.board);
        this.step = keyframe.step;
      }
    }
    while (this.step < step) this.flip(this.ends[this.step++]);
    while (this.step > step) this.flip(this.ends[--this.step]);
  }

  /** @returns {number} */
  get robotCell() {
    return this.gauges.robot[this.step];
  }

  /** @returns {number[]} the cells so far of the rock that crushes the robot, if one does */
  get killerCells() {
    return this.killer.filter(([step]) => step <= this.step).map(([, cell]) => cell);
  }

  /** @returns {boolean} */
  get over() {
    return this.step === this.steps;
  }
}
