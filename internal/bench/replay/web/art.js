// Art is the tiles and colours that the page was given. page.go defines ART.

/** @type {(symbol: string) => number} */
const tileOf = symbol => ART.symbols.indexOf(symbol);
const [EMPTY, ROBOT, MISSED] = [..." R?"].map(tileOf);

/** @type {Record<string, string>} */
const NAMES = {
  " ": "empty", "#": "wall", ".": "earth", "*": "rock", "@": "higher-order rock", "\\": "lambda", "R": "robot",
  "L": "closed lift", "O": "open lift", "W": "beard", "!": "razor",
  "x": "dead robot", "r": "robot in the lift", "?": "missed lambda",
};

/**
 * @param {number} tile
 * @returns {string}
 */
function nameOf(tile) {
  const symbol = ART.symbols[tile];
  return NAMES[symbol] ?? (/\d/.test(symbol) ? "target" : "trampoline");
}

/** @type {(width: number, height: number) => HTMLCanvasElement} */
const newCanvas = (width, height) => element("canvas", {width, height});

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
const penOf = canvas => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

class Art {
  /** @returns {Promise<Art>} */
  static async load() {
    const image = new Image();
    image.src = ART.atlas;
    await image.decode();
    return new Art(image);
  }

  /** @param {HTMLImageElement} image every tile, side by side */
  constructor(image) {
    this.image = image;
    this.pixels = new Uint32Array(Uint8Array.from(ART.colours.flat()).buffer);
    /** @type {HTMLCanvasElement[]} */
    this.scaled = [];
  }

  /**
   * Returns tile number n at a size, scaled once and not for each cell.
   * @param {number} n
   * @param {number} size
   * @returns {HTMLCanvasElement}
   */
  tile(n, size) {
    if (this.scaled[n]?.width !== size) {
      this.scaled[n] = newCanvas(size, size);
      const full = this.image.height, pen = penOf(this.scaled[n]);
      const alone = newCanvas(full, full); // or its neighbours would bleed into it
      penOf(alone).drawImage(this.image, -n * full, 0);
      pen.imageSmoothingQuality = "high";
      pen.drawImage(alone, 0, 0, size, size);
    }
    return this.scaled[n];
  }

  /**
   * Returns the mark of a missed lambda that is too small for its tile.
   * @param {number} radius
   * @returns {HTMLCanvasElement}
   */
  diamond(radius) {
    const half = Math.ceil(radius) + 1, canvas = newCanvas(2 * half, 2 * half), pen = penOf(canvas);
    const shape = new Path2D(`M${half} ${half - radius}l${radius} ${radius} ${-radius} ${radius} ${-radius} ${-radius}z`);
    Object.assign(pen, {fillStyle: ART.lost, strokeStyle: "#000", lineWidth: 2});
    pen.stroke(shape);
    pen.fill(shape);
    return canvas;
  }
}
