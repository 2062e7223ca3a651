// A Mine draws a tape on a canvas: tiles when cells are large enough to show
// them, and one coloured pixel a cell when they are not.

const RECENT_STEPS = 24; // the bright end of the trail
const MARK_RADIUS = 5; // CSS pixels, of the diamond on a missed lambda too small for its ring
const CROWDED_RADIUS = 2.5; // instead, when the diamonds would hide the mine
const CROWD = 150; // diamonds
const KILLER_COLOUR = "#ff3b30";
const MARK_SPACING = 14; // CSS pixels; lambdas closer than this share a diamond

/** @typedef {{x0: number, y0: number, x1: number, y1: number}} Area Columns and rows, up to but not including x1 and y1. */

/**
 * What to draw over the cells.
 * @typedef {object} Overlays
 * @property {boolean} trail
 * @property {boolean} marks on the missed lambdas, and on the rock that kills
 * @property {number | undefined} framed a cell to point out
 */

class Mine {
  /**
   * @param {View} view
   * @param {Art} art
   * @param {Tape} tape
   */
  constructor(view, art, tape) {
    const {canvas, grid} = view;
    this.view = view;
    this.canvas = canvas;
    this.grid = grid;
    this.art = art;
    this.tape = tape;
    this.pen = penOf(canvas);
    // The side of a cell and the mine's corner as last drawn, in device pixels.
    this.size = 1;
    this.left = this.top = 0;
    this.overview = newCanvas(grid.width, grid.height);
    this.picture = new ImageData(grid.width, grid.height);
  }

  /**
   * @param {Point} point
   * @returns {number[]} the place under it, in cells from the top left
   */
  placeAt({x, y}) {
    return [(x * devicePixelRatio - this.left) / this.size, (y * devicePixelRatio - this.top) / this.size];
  }

  /**
   * @param {Point} point
   * @returns {number[]} the column and row under it
   */
  squareAt(point) {
    return this.placeAt(point).map(Math.floor);
  }

  /**
   * Returns what is drawn in a cell.
   * @param {number} cell
   * @returns {number}
   */
  tileAt(cell) {
    const {tape} = this;
    return tape.over && cell === tape.robotCell ? tape.lastRobot : tape.board[cell];
  }

  /**
   * @param {number} zoom
   * @param {Overlays} overlays
   */
  draw(zoom, {trail, marks, framed}) {
    const {canvas, grid} = this, tiled = zoom >= SMALLEST_TILE;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.size = tiled ? Math.round(zoom * devicePixelRatio) : zoom * devicePixelRatio;
    const corner = [canvas.width / 2 - this.view.x * this.size, canvas.height / 2 - this.view.y * this.size];
    [this.left, this.top] = tiled ? corner.map(Math.round) : corner;
    const [x0, y0] = this.squareAt({x: 0, y: 0}), [x1, y1] = this.squareAt({x: canvas.clientWidth, y: canvas.clientHeight});
    const area = {x0: Math.max(x0, 0), y0: Math.max(y0, 0), x1: Math.min(x1 + 1, grid.width), y1: Math.min(y1 + 1, grid.height)};
    this.pen.translate(this.left, this.top);
    if (tiled) {
      this.drawTiles(area);
      if (trail) this.drawTrail(area);
      this.drawRobot();
    } else {
      this.drawPixels(area, trail);
    }
    this.drawWater();
    if (marks && tiled) this.drawRings(area);
    if (marks && !tiled) this.drawDiamonds(area);
    if (marks) this.drawKiller();
    if (zoom < 2 * SMALLEST_TILE) this.circleRobot();
    if (framed !== undefined) this.frame(framed);
  }

  /** @param {Area} area */
  drawTiles({x0, y0, x1, y1}) {
    const {pen, art, size, tape} = this;
    for (let y = y0; y < y1; y++) {
      for (let x = x0, cell = y * this.grid.width + x0; x < x1; x++, cell++) {
        pen.drawImage(art.tile(tape.board[cell], size), x * size, y * size);
      }
    }
  }

  /**
   * @param {Area} area
   * @param {boolean} trail
   */
  drawPixels({x0, y0, x1, y1}, trail) {
    const {pen, size, grid} = this, {board, visited, step} = this.tape;
    const pixels = new Uint32Array(this.picture.data.buffer), colours = this.art.pixels;
    for (let y = y0; y < y1; y++) {
      for (let cell = y * grid.width + x0, end = cell + x1 - x0; cell < end; cell++) {
        const trodden = trail && board[cell] === EMPTY && visited[cell] <= step;
        pixels[cell] = colours[trodden ? ROBOT : board[cell]];
      }
    }
    penOf(this.overview).putImageData(this.picture, 0, 0, x0, y0, x1 - x0, y1 - y0);
    pen.imageSmoothingEnabled = size < 2;
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(this.overview, 0, 0, grid.width * size, grid.height * size);
  }

  /**
   * Joins the cells that the robot stood on. It leaves out those that
   * something has filled since, and dashes a jump.
   * @param {Area} area
   */
  drawTrail({x0, y0, x1, y1}) {
    const {pen, size, grid} = this, {gauges: {robot}, board, step} = this.tape;
    const old = new Path2D(), recent = new Path2D(), jumps = new Path2D(), drawn = new Set();
    /** @type {(cell: number) => boolean} */
    const clear = cell => board[cell] === EMPTY || cell === robot[step];
    for (let i = step; i > 0; i--) {
      const from = robot[i - 1], to = robot[i], x = to % grid.width, y = (to - x) / grid.width;
      const walked = Math.abs(from % grid.width - x) + Math.abs(Math.floor(from / grid.width) - y) <= 1;
      if (from === to || walked && (x < x0 - 1 || x > x1 || y < y0 - 1 || y > y1)) continue;
      const edge = Math.min(from, to) * board.length + Math.max(from, to);
      if (drawn.has(edge)) continue;
      drawn.add(edge);
      const path = !walked ? jumps : step - i < RECENT_STEPS ? recent : old;
      const a = grid.centreOf(from), b = grid.centreOf(to), middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
      if (walked && !clear(from) && !clear(to)) continue;
      const start = clear(from) || !walked ? a : middle, end = clear(to) || !walked ? b : middle;
      path.moveTo(start[0] * size, start[1] * size);
      path.lineTo(end[0] * size, end[1] * size);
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

  /** Puts the robot over its trail. */
  drawRobot() {
    const {size} = this, cell = this.tape.robotCell, [x, y] = this.grid.centreOf(cell);
    this.pen.drawImage(this.art.tile(this.tileAt(cell), size), (x - .5) * size, (y - .5) * size);
  }

  drawWater() {
    const {pen, size, grid, tape} = this, depth = Math.min(tape.gauges.water[tape.step], grid.height) * size;
    if (depth <= 0) return;
    const surface = grid.height * size - depth;
    pen.fillStyle = ART.water;
    pen.fillRect(0, surface - devicePixelRatio, grid.width * size, 2 * devicePixelRatio);
    pen.globalAlpha = .3;
    pen.fillRect(0, surface, grid.width * size, depth);
    pen.globalAlpha = 1;
  }

  /**
   * Calls visit with the column and row of each lambda in an area that is missed by now.
   * @param {Area} area
   * @param {(x: number, y: number) => void} visit
   */
  eachMissed({x0, y0, x1, y1}, visit) {
    const {width} = this.grid, {missed, step} = this.tape;
    for (const {cell, since} of missed) {
      const x = cell % width, y = (cell - x) / width;
      if (since <= step && x >= x0 && x < x1 && y >= y0 && y < y1) visit(x, y);
    }
  }

  /** @param {Area} area */
  drawRings(area) {
    const {pen, size} = this, ring = this.art.tile(MISSED, size);
    this.eachMissed(area, (x, y) => pen.drawImage(ring, x * size, y * size));
  }

  /** @param {Area} area */
  drawDiamonds(area) {
    const {pen, size} = this, cellsApart = MARK_SPACING * devicePixelRatio / size;
    /** @type {Map<number, number[]>} a lambda in each patch of the mine */
    const marks = new Map();
    this.eachMissed(area, (x, y) => marks.set(Math.floor(y / cellsApart) * this.grid.width + Math.floor(x / cellsApart), [x, y]));
    const diamond = this.art.diamond((marks.size > CROWD ? CROWDED_RADIUS : MARK_RADIUS) * devicePixelRatio), half = diamond.width / 2;
    for (const [x, y] of marks.values()) pen.drawImage(diamond, Math.round((x + .5) * size - half), Math.round((y + .5) * size - half));
  }

  /** Rings the rock that crushes the robot, and draws the way that it has come. */
  drawKiller() {
    const {pen, size} = this, places = this.tape.killerCells.map(cell => this.grid.centreOf(cell).map(v => v * size));
    if (places.length === 0) return;
    const way = new Path2D(), ring = new Path2D(), [x, y] = places[places.length - 1];
    for (const place of places) way.lineTo(place[0], place[1]);
    ring.arc(x, y, Math.max(size / 2, SMALLEST_TILE * devicePixelRatio), 0, 2 * Math.PI);
    pen.save();
    pen.strokeStyle = KILLER_COLOUR;
    pen.lineWidth = Math.max(2 * devicePixelRatio, size / 12);
    pen.stroke(ring);
    pen.setLineDash([size / 6, size / 6]);
    pen.stroke(way);
    pen.restore();
  }

  circleRobot() {
    const circle = new Path2D(), [x, y] = this.grid.centreOf(this.tape.robotCell).map(v => v * this.size);
    circle.arc(x, y, Math.max(this.size, SMALLEST_TILE * devicePixelRatio), 0, 2 * Math.PI);
    this.outline(circle);
  }

  /** @param {number} cell */
  frame(cell) {
    const square = new Path2D(), [x, y] = this.grid.centreOf(cell).map(v => v * this.size);
    const half = Math.max(.65 * this.size, SMALLEST_TILE * devicePixelRatio);
    square.rect(x - half, y - half, 2 * half, 2 * half);
    this.outline(square);
  }

  /**
   * Strokes a path in white on black, which shows on any cell.
   * @param {Path2D} path
   */
  outline(path) {
    for (const [colour, width] of Object.entries({black: 6, white: 2.5})) {
      this.pen.strokeStyle = colour;
      this.pen.lineWidth = width * devicePixelRatio;
      this.pen.stroke(path);
    }
  }
}
