// A Mine draws a tape on a canvas: tiles when cells are large enough to show
// them, and one coloured pixel a cell when they are not.

const SMALLEST_TILE = 9; // CSS pixels
const LARGEST_TILE = 72;
const RECENT_STEPS = 24; // the bright end of the trail

const NAMES = {
  " ": "empty", "#": "wall", ".": "earth", "*": "rock", "@": "higher-order rock", "\\": "lambda", "R": "robot",
  "L": "closed lift", "O": "open lift", "W": "beard", "!": "razor", "?": "never collected",
};

function nameOf(symbol) {
  return NAMES[symbol] ?? (/\d/.test(symbol) ? "target" : "trampoline");
}

function newCanvas(width, height) {
  return Object.assign(document.createElement("canvas"), {width, height});
}

// Art is the tiles and colours that the page was given.
class Art {
  static async load() {
    const image = new Image();
    image.src = ART.atlas;
    await image.decode();
    return new Art(image);
  }

  constructor(image) {
    this.image = image;
    this.pixels = new Uint32Array(Uint8Array.from(ART.colours.flat()).buffer);
    this.scaled = [];
  }

  // tile returns tile number n at a size, scaled once and not for each cell.
  tile(n, size) {
    if (this.scaled[n]?.width !== size) {
      const full = this.image.height, pen = (this.scaled[n] = newCanvas(size, size)).getContext("2d");
      const alone = newCanvas(full, full); // or its neighbours would bleed into it
      alone.getContext("2d").drawImage(this.image, -n * full, 0);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(alone, 0, 0, size, size);
    }
    return this.scaled[n];
  }
}

const [EMPTY, ROBOT, DEAD, MISSED] = [..." Rx?"].map(symbol => ART.symbols.indexOf(symbol));

class Mine {
  constructor(canvas, art, map, tape) {
    Object.assign(this, {canvas, art, map, tape});
    this.pen = canvas.getContext("2d");
    this.x = map.width / 2; // the point at the centre of the view, in cells from the top left
    this.y = map.height / 2;
    this.overview = newCanvas(map.width, map.height);
    this.picture = new ImageData(map.width, map.height);
  }

  get fitZoom() {
    const {clientWidth, clientHeight} = this.canvas;
    return Math.min(LARGEST_TILE, (clientWidth - 16) / this.map.width, (clientHeight - 16) / this.map.height);
  }

  centreOf(cell) {
    return [cell % this.map.width + .5, Math.floor(cell / this.map.width) + .5];
  }

  // follow moves the view as little as keeps the robot in its middle half.
  follow(zoom) {
    const [x, y] = this.centreOf(this.tape.robot[this.tape.step]);
    const near = (view, robot, reach) => Math.abs(view - robot) > 2 * reach ? robot : clamp(view, robot - reach, robot + reach);
    this.x = near(this.x, x, this.canvas.clientWidth / zoom / 4);
    this.y = near(this.y, y, this.canvas.clientHeight / zoom / 4);
  }

  // confine centres a mine that fits, and otherwise keeps its edge from leaving the view's.
  confine(zoom) {
    const within = (view, cells, pixels) => {
      const half = (pixels / 2 - 8) / zoom;
      return cells <= 2 * half ? cells / 2 : clamp(view, half, cells - half);
    };
    this.x = within(this.x, this.map.width, this.canvas.clientWidth);
    this.y = within(this.y, this.map.height, this.canvas.clientHeight);
  }

  // cellAt returns the column and row under a point of the canvas, in CSS pixels.
  cellAt(x, y) {
    return [(x * devicePixelRatio - this.left) / this.size, (y * devicePixelRatio - this.top) / this.size].map(Math.floor);
  }

  draw(zoom, withTrail) {
    const {canvas, map} = this, tiled = zoom >= SMALLEST_TILE;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.size = tiled ? Math.round(zoom * devicePixelRatio) : zoom * devicePixelRatio;
    this.left = Math.round(canvas.width / 2 - this.x * this.size);
    this.top = Math.round(canvas.height / 2 - this.y * this.size);
    const [x0, y0] = this.cellAt(0, 0), [x1, y1] = this.cellAt(canvas.clientWidth, canvas.clientHeight);
    const view = {x0: Math.max(x0, 0), y0: Math.max(y0, 0), x1: Math.min(x1 + 1, map.width), y1: Math.min(y1 + 1, map.height)};
    this.pen.translate(this.left, this.top);
    if (tiled) {
      this.drawTiles(view);
      if (withTrail) this.drawTrail(view);
    } else {
      this.drawPixels(view, withTrail);
    }
    this.drawRobot(tiled);
    this.drawWater();
  }

  drawTiles({x0, y0, x1, y1}) {
    const {pen, art, size, tape} = this;
    for (let y = y0; y < y1; y++) {
      for (let x = x0, cell = y * this.map.width + x0; x < x1; x++, cell++) {
        pen.drawImage(art.tile(tape.board[cell], size), x * size, y * size);
        if (tape.missed[cell] <= tape.step) pen.drawImage(art.tile(MISSED, size), x * size, y * size);
      }
    }
  }

  drawPixels({x0, y0, x1, y1}, withTrail) {
    const {pen, size, map} = this, {board, missed, visited, step} = this.tape;
    const pixels = new Uint32Array(this.picture.data.buffer), colours = this.art.pixels;
    for (let y = y0; y < y1; y++) {
      for (let cell = y * map.width + x0, end = cell + x1 - x0; cell < end; cell++) {
        const trodden = withTrail && board[cell] === EMPTY && visited[cell] <= step;
        pixels[cell] = colours[missed[cell] <= step ? MISSED : trodden ? ROBOT : board[cell]];
      }
    }
    this.overview.getContext("2d").putImageData(this.picture, 0, 0, x0, y0, x1 - x0, y1 - y0);
    pen.imageSmoothingEnabled = size < 2;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(this.overview, 0, 0, map.width * size, map.height * size);
  }

  // drawTrail joins the cells that the robot stood on. It leaves out those that
  // something has filled since, and dashes a jump.
  drawTrail({x0, y0, x1, y1}) {
    const {pen, size, map} = this, {robot, board, step} = this.tape;
    const old = new Path2D(), recent = new Path2D(), jumps = new Path2D(), drawn = new Set();
    const clear = cell => board[cell] === EMPTY || cell === robot[step];
    for (let i = step; i > 0; i--) {
      const from = robot[i - 1], to = robot[i], x = to % map.width, y = (to - x) / map.width;
      const walked = Math.abs(from % map.width - x) + Math.abs(Math.floor(from / map.width) - y) <= 1;
      if (from === to || walked && (x < x0 - 1 || x > x1 || y < y0 - 1 || y > y1)) continue;
      const edge = Math.min(from, to) * board.length + Math.max(from, to);
      if (drawn.has(edge)) continue;
      drawn.add(edge);
      const path = !walked ? jumps : step - i < RECENT_STEPS ? recent : old;
      const a = this.centreOf(from), b = this.centreOf(to), middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
      if (walked && !clear(from) && !clear(to)) continue;
      path.moveTo(...(clear(from) || !walked ? a : middle).map(v => v * size));
      path.lineTo(...(clear(to) || !walked ? b : middle).map(v => v * size));
    }
    pen.save();
    pen.strokeStyle = ART.trail;
    pen.lineCap = "round";
    pen.lineWidth = Math.max(1.5, size / 10);
    pen.stroke(recent);
    pen.globalAlpha = .45;
    pen.stroke(old);
    pen.setLineDash([size / 8, size / 4]);
    pen.stroke(jumps);
    pen.restore();
  }

  drawRobot(tiled) {
    const {pen, size, tape} = this, cell = tape.robot[tape.step];
    const [x, y] = this.centreOf(cell).map(v => v * size);
    if (tiled) {
      const tile = tape.over && tape.dead ? DEAD : tape.board[cell];
      pen.drawImage(this.art.tile(tile, size), x - size / 2, y - size / 2);
    }
    if (size >= 2 * SMALLEST_TILE * devicePixelRatio) return;
    pen.arc(x, y, Math.max(size, 9 * devicePixelRatio), 0, 2 * Math.PI);
    for (const [colour, width] of [["#000", 6], ["#fff", 2.5]]) {
      pen.strokeStyle = colour;
      pen.lineWidth = width * devicePixelRatio;
      pen.stroke();
    }
  }

  drawWater() {
    const {pen, size, map, tape} = this, depth = Math.min(tape.water[tape.step], map.height) * size;
    if (depth <= 0) return;
    const surface = map.height * size - depth;
    pen.fillStyle = ART.water;
    pen.fillRect(0, surface - devicePixelRatio, map.width * size, 2 * devicePixelRatio);
    pen.globalAlpha = .3;
    pen.fillRect(0, surface, map.width * size, depth);
  }
}

function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
