// A View is the part of a mine that a canvas shows. Its zoom, the side of a
// cell in CSS pixels, is the player's, and is passed in.

const SMALLEST_TILE = 9; // CSS pixels, as are the next three
const LARGEST_TILE = 72;
const MARGIN = 8; // round a mine that fits
const LEAST_IN_SIGHT = 4; // of a mine that is dragged away

class View {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Grid} grid
   */
  constructor(canvas, grid) {
    this.canvas = canvas;
    this.grid = grid;
    // The centre, in cells from the top left.
    this.x = grid.width / 2;
    this.y = grid.height / 2;
  }

  /** @param {number[]} centre */
  centreOn([x, y]) {
    this.x = x;
    this.y = y;
  }

  /** @returns {number} the zoom at which the whole mine shows */
  get fitZoom() {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight].map(pixels => Math.max(pixels - 2 * MARGIN, 1));
    return Math.min(LARGEST_TILE, width / this.grid.width, height / this.grid.height);
  }

  /**
   * Moves the view as little as keeps a cell in its middle half.
   * @param {number} cell
   * @param {number} zoom
   */
  follow(cell, zoom) {
    const [x, y] = this.grid.centreOf(cell);
    /** @type {(view: number, robot: number, reach: number) => number} */
    const near = (view, robot, reach) => Math.abs(view - robot) > 2 * reach ? robot : clamp(view, robot - reach, robot + reach);
    this.x = near(this.x, x, this.canvas.clientWidth / zoom / 4);
    this.y = near(this.y, y, this.canvas.clientHeight / zoom / 4);
    this.fill(zoom);
  }

  /**
   * @param {number} cell
   * @param {number} zoom
   * @returns {boolean} whether the cell's middle is in sight
   */
  shows(cell, zoom) {
    const [x, y] = this.grid.centreOf(cell);
    return 2 * zoom * Math.abs(x - this.x) < this.canvas.clientWidth && 2 * zoom * Math.abs(y - this.y) < this.canvas.clientHeight;
  }

  /**
   * Shows as much of the mine as it can, and centres one that fits.
   * @param {number} zoom
   */
  fill(zoom) {
    this.confine((cells, half) => Math.min(half - MARGIN / zoom, cells / 2), zoom);
  }

  /**
   * Moves the view by some pixels. It only keeps the mine from leaving
   * altogether, since any tighter rule would pull it from under the pointer.
   * @param {number} dx
   * @param {number} dy
   * @param {number} zoom
   */
  pan(dx, dy, zoom) {
    this.centreOn([this.x + dx / zoom, this.y + dy / zoom]);
    this.confine((_, half) => LEAST_IN_SIGHT / zoom - half, zoom);
  }

  /**
   * Keeps the centre inside the mine's edges by an inset, which is a
   * function of the mine's length and half the view's, all in cells.
   * @param {(cells: number, half: number) => number} inset
   * @param {number} zoom
   */
  confine(inset, zoom) {
    /** @type {(centre: number, cells: number, pixels: number) => number} */
    const within = (centre, cells, pixels) => {
      const least = inset(cells, pixels / 2 / zoom);
      return clamp(centre, least, cells - least);
    };
    this.x = within(this.x, this.grid.width, this.canvas.clientWidth);
    this.y = within(this.y, this.grid.height, this.canvas.clientHeight);
  }
}
