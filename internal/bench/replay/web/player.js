// The Player moves one or two panes, which share a step and a zoom.

const CLOSE_ZOOM = 3 * SMALLEST_TILE; // at which a place is shown
const LONGEST_FRAME = 500; // milliseconds; a hidden tab gets no frames, and must not skip ahead on its return

class Player {
  /**
   * @param {PageData} map
   * @param {Art} art
   * @param {Tape[]} tapes
   */
  constructor(map, art, tapes) {
    this.map = map;
    this.panes = [...document.querySelectorAll(".pane")].map((section, i) => new Pane(section, art, map, tapes[i]));
    this.steps = Math.max(...tapes.map(tape => tape.steps));
    inputById("slider").max = String(this.steps);
    this.step = 0;
    this.chosenZoom = 0; // 0 fits the whole mine
    this.animation = 0; // the pending frame while playing
    this.spotlight = new Spotlight();
    /** The missed lambdas of both games, in reading order, each with its number in its own game. */
    this.missed = this.panes.flatMap(pane => pane.tape.missed.map((lambda, i) => ({pane, lambda, nth: i + 1})))
      .sort((a, b) => a.lambda.cell - b.lambda.cell);
    /** @type {number | undefined} the index in missed of the one last shown */
    this.lastMissed = undefined;
    this.timeline = new Timeline(this);
    this.address = new Address(this);
  }

  /** @returns {number} */
  get fitZoom() {
    return Math.min(...this.panes.map(pane => pane.view.fitZoom));
  }

  /** @returns {boolean} whether the whole mine shows */
  get fitted() {
    return this.chosenZoom <= this.fitZoom;
  }

  /** @returns {number} */
  get exactZoom() {
    return Math.max(this.chosenZoom, this.fitZoom);
  }

  /**
   * The side of a cell in CSS pixels. Tiles take whole device pixels, or seams would show.
   * @returns {number}
   */
  get zoom() {
    const exact = this.exactZoom;
    if (exact < SMALLEST_TILE) return exact;
    return Math.max(Math.floor(exact * devicePixelRatio), Math.ceil(SMALLEST_TILE * devicePixelRatio)) / devicePixelRatio;
  }

  /** @returns {boolean} */
  get playing() {
    return this.animation !== 0;
  }

  /** @param {number} step */
  seek(step) {
    this.step = inputById("slider").valueAsNumber = clamp(step, 0, this.steps);
    say(this.spotlight.caption);
    for (const pane of this.panes) pane.seek(this.step);
    this.timeline.seek(this.step);
    this.address.writeSoon();
    this.aim();
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.seek(step);
  }

  /**
   * Jumps to another part of the game, which the place on show has no part in.
   * @param {number} step
   */
  leap(step) {
    this.spotlight.dismiss();
    this.jump(step);
  }

  play() {
    this.spotlight.dismiss();
    if (this.step === this.steps) this.seek(0);
    byId("play").textContent = "Pause";
    let owed = 0, before = 0;
    /** @type {FrameRequestCallback} */
    const tick = now => {
      owed += Math.min(now - (before || now), LONGEST_FRAME) / 1000 * Number(speedMenu.value);
      before = now;
      if (owed >= 1) this.seek(this.step + Math.floor(owed));
      owed %= 1;
      if (this.step === this.steps) this.pause();
      else this.animation = requestAnimationFrame(tick);
    };
    this.animation = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    byId("play").textContent = "Play";
  }

  /** Turns each pane to the framed cell, or to its robot if Follow is on, and draws. */
  aim() {
    for (const {view, tape} of this.panes) {
      const cell = inputById("follow").checked ? tape.robotCell : this.spotlight.cell;
      if (cell !== undefined) view.follow(cell, this.zoom);
    }
    this.draw();
  }

  /**
   * Shows the panes. With Follow off, they all show the place that the leader does.
   * @param {Pane} leader
   */
  draw(leader = this.panes[0]) {
    const {zoom, fitted, spotlight} = this;
    if (!fitted && spotlight.cell !== undefined && !leader.view.shows(spotlight.cell, zoom)) spotlight.turnOff();
    const overlays = {trail: inputById("trail").checked, marks: inputById("marks").checked, framed: spotlight.cell};
    for (const pane of this.panes) {
      if (!inputById("follow").checked) pane.view.centreOn([leader.view.x, leader.view.y]);
      if (fitted) pane.view.fill(zoom);
      pane.draw(zoom, overlays);
    }
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.chosenZoom = zoom > this.fitZoom ? Math.min(zoom, LARGEST_TILE) : 0;
  }

  /** @param {number} factor 0 fits the whole mine */
  zoomBy(factor) {
    this.setZoom(this.exactZoom * factor);
    for (const {view} of this.panes) view.pan(0, 0, this.zoom);
    this.aim();
  }

  /**
   * Keeps still a point of a pane's canvas. Follow stays on, and returns
   * to the robot with the next step.
   * @param {Pane} pane
   * @param {Point} point
   * @param {number} factor
   */
  zoomAt(pane, point, factor) {
    const {clientWidth, clientHeight} = pane.view.canvas;
    this.setZoom(this.exactZoom * factor);
    // The point is kept a pixel inside its cell, or rounding could put it in the next.
    const {zoom} = this, edge = Math.min(1 / zoom, .5);
    for (const {view, mine} of this.panes) {
      view.centreOn(mine.placeAt(point).map(v => Math.floor(v) + clamp(v - Math.floor(v), edge, 1 - edge)));
      view.pan(clientWidth / 2 - point.x, clientHeight / 2 - point.y, zoom);
    }
    this.draw(pane);
  }

  /**
   * @param {Pane} pane
   * @param {number} dx
   * @param {number} dy
   */
  drag(pane, dx, dy) {
    if (this.fitted) return;
    inputById("follow").checked = false;
    pane.view.pan(dx, dy, this.zoom);
    this.draw(pane);
  }

  comeClose() {
    if (this.zoom < SMALLEST_TILE) this.setZoom(CLOSE_ZOOM);
  }

  showDifference() {
    this.spotlight.turnOff();
    inputById("follow").checked = true;
    this.comeClose();
    this.jump(this.map.difference);
  }

  /**
   * Pauses at a step, frames a cell, and says why.
   * @param {Pane} pane
   * @param {number} step
   * @param {number} cell
   * @param {string} text
   */
  showPlace(pane, step, cell, text) {
    this.spotlight.turnOn(cell, this.panes.length > 1 ? `${pane.part("h2").textContent}: ${text}` : text);
    this.comeClose();
    for (const each of this.panes) {
      each.view.centreOn(each.grid.centreOf(cell));
      each.pointAt(null);
    }
    this.jump(step);
  }

  /**
   * Goes to the next missed lambda, or with -1 to the one before.
   * @param {number} direction
   */
  showMissed(direction) {
    const count = this.missed.length;
    if (count === 0) return;
    this.lastMissed = ((this.lastMissed ?? (direction > 0 ? -1 : 0)) + direction + count) % count;
    const {pane, nth, lambda: {cell, since, destroyed}} = this.missed[this.lastMissed];
    const fate = destroyed ? `was destroyed at step ${number(since)}` : "is never collected";
    inputById("marks").checked = true;
    this.showPlace(pane, Math.max(this.step, since), cell,
      `Missed lambda ${number(nth)} of ${number(pane.tape.missed.length)}, at ${pane.grid.placeOf(cell)}, ${fate}.`);
  }
}
