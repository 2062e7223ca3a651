// A Tape is a recorded game, in the form that encode.go describes. It knows
// nothing of the rules: moving to another step only flips the recorded cells.

const GAUGES = ["robot", "score", "collected", "razors", "air", "water"];
// A copy of the board is kept after each stretch of this many bytes of
// changes, which bounds the work of a seek.
const KEYFRAME_BYTES = 8 << 20;

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Varints {
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  unsigned() {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
    }
    return value;
  }

  write(value) {
    for (; value > 127; value >>>= 7) this.bytes[this.at++] = value | 128;
    this.bytes[this.at++] = value;
  }

  signed() {
    const value = this.unsigned();
    return value % 2 ? -(value + 1) / 2 : value / 2;
  }
}

// expand undoes encodeChanges. A flip is a cell times 32, plus a mask.
function expand(packed, size, width) {
  const reader = new Varints(packed), out = new Varints(new Uint8Array(size));
  let before = [], now = [];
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
    out.write(now.length = count);
    for (let j = 0; j < count; j++) out.write(now[j] - (j ? now[j - 1] & ~31 : 0));
    [before, now] = [now, before];
  }
  return out.bytes;
}

class Tape {
  static async load(board, width, data) {
    const [gauges, changes, moves] = await Promise.all([data.gauges, data.changes, data.moves].map(unpack));
    return new Tape(board, data, gauges, expand(changes, data.size, width), new TextDecoder().decode(moves));
  }

  constructor(board, data, gauges, changes, moves) {
    this.steps = moves.length;
    this.moves = moves;
    this.dead = data.dead;
    this.changes = changes;
    const reader = new Varints(gauges);
    for (const name of GAUGES) {
      const column = this[name] = new Float64Array(this.steps + 1);
      for (let step = 0, value = 0; step <= this.steps; step++) column[step] = value += reader.signed();
    }
    // missed[cell] is the step from which the cell holds a lambda for good.
    this.missed = new Int32Array(board.length).fill(this.steps + 1);
    for (let n = reader.unsigned(), cell = 0; n > 0; n--) this.missed[cell += reader.unsigned()] = reader.unsigned();
    // visited[cell] is the step at which the robot first stood there.
    this.visited = new Int32Array(board.length).fill(this.steps + 1);
    for (let step = this.steps; step >= 0; step--) this.visited[this.robot[step]] = step;
    this.index(board);
  }

  // index finds where each step's changes end, and takes the keyframes.
  index(board) {
    this.board = board.slice();
    this.ends = new Uint32Array(this.steps + 1);
    this.keyframes = [{step: 0, board}];
    for (let step = 1; step <= this.steps; step++) {
      this.ends[step] = this.flip(this.ends[step - 1]);
      if (this.ends[step] - this.ends[this.keyframes.at(-1).step] > KEYFRAME_BYTES) {
        this.keyframes.push({step, board: this.board.slice()});
      }
    }
    this.step = this.steps;
  }

  // flip makes or unmakes one step's changes, and returns where they end.
  flip(at) {
    const reader = new Varints(this.changes, at);
    for (let n = reader.unsigned(), cell = 0; n > 0; n--) {
      const change = reader.unsigned();
      this.board[cell += Math.floor(change / 32)] ^= change & 31;
    }
    return reader.at;
  }

  seek(step) {
    step = Math.min(step, this.steps);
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

  get over() {
    return this.step === this.steps;
  }
}
