// The Player ties the controls to one or two mines, which share a step and a zoom.

const MOVES_SHOWN = 90; // on either side of the current one
const ZOOM_STEP = 1.5;

const byId = id => document.getElementById(id);
const number = n => n.toLocaleString("en-US");

class Player {
  constructor(data, art, tapes) {
    this.map = data;
    this.panes = [...document.querySelectorAll(".pane")];
    this.mines = tapes.map((tape, i) => new Mine(this.panes[i].querySelector("canvas"), art, data, tape));
    this.steps = byId("slider").max = Math.max(...tapes.map(tape => tape.steps));
    this.step = 0;
    this.chosenZoom = 0; // 0 fits the whole mine
    this.frame = 0; // the pending animation frame while playing
    for (const speed of ART.speeds) byId("speed").add(new Option(`${number(speed)} steps/s`, speed, false, speed === data.speed));
    this.reserveGauges();
    this.bindControls();
    this.bindKeys();
    this.mines.forEach((mine, i) => this.bindPointer(mine, this.panes[i].querySelector(".pointed")));
    const resized = new ResizeObserver(() => this.draw());
    this.mines.forEach(mine => resized.observe(mine.canvas));
    addEventListener("hashchange", () => this.seekToAddress());
    this.seekToAddress();
  }

  get exactZoom() {
    return Math.max(this.chosenZoom, this.mines[0].fitZoom);
  }

  // zoom is the side of a cell in CSS pixels. Tiles take whole device pixels, or seams would show.
  get zoom() {
    const exact = this.exactZoom;
    return exact < SMALLEST_TILE ? exact : Math.floor(exact * devicePixelRatio) / devicePixelRatio;
  }

  seekToAddress() {
    this.seek(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? this.map.step));
  }

  seek(step) {
    this.step = byId("slider").value = clamp(step, 0, this.steps);
    this.mines.forEach((mine, i) => {
      mine.tape.seek(this.step);
      this.showGauges(this.panes[i], mine.tape);
    });
    this.draw();
  }

  draw() {
    const zoom = this.zoom;
    for (const mine of this.mines) {
      if (byId("follow").checked) mine.follow(zoom);
      mine.confine(zoom);
      mine.draw(zoom, byId("trail").checked);
    }
  }

  // reserveGauges gives each gauge room for its longest reading, so that none moves during play.
  reserveGauges() {
    const {lambdas, width, height} = this.map, digits = n => number(n).length;
    const widest = {step: 2 * digits(this.steps) + 1, score: digits(75 * lambdas), lambdas: 2 * digits(lambdas) + 1, robot: `(${width},${height})`.length};
    for (const [name, length] of Object.entries(widest)) {
      for (const pane of this.panes) pane.querySelector("." + name).style.setProperty("--widest", length + "ch");
    }
  }

  showGauges(pane, tape) {
    const {step, moves} = tape, {width, height, lambdas} = this.map, cell = tape.robot[step];
    const texts = {
      ".step": `${number(step)} / ${number(tape.steps)}`,
      ".score": number(tape.score[step]),
      ".lambdas": `${number(tape.collected[step])} / ${number(lambdas)}`,
      ".razors": number(tape.razors[step]),
      ".air": number(tape.air[step]),
      ".robot": `(${cell % width + 1}, ${height - Math.floor(cell / width)})`,
      ".past span": moves.substring(step - 1 - MOVES_SHOWN, step - 1),
      ".moves b": moves[step - 1] ?? "·",
      ".future": moves.substring(step, step + MOVES_SHOWN),
    };
    for (const [selector, text] of Object.entries(texts)) pane.querySelector(selector).textContent = text;
    pane.querySelector(".over").hidden = !tape.over;
  }

  play() {
    if (this.step === this.steps) this.seek(0);
    byId("play").textContent = "Pause";
    let owed = 0, before;
    const tick = now => {
      // A hidden tab gets no frames, and must not skip ahead on its return.
      owed += Math.min(now - (before ?? now), 500) / 1000 * byId("speed").value;
      before = now;
      if (owed >= 1) this.seek(this.step + Math.floor(owed));
      owed %= 1;
      if (this.step === this.steps) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = "Play";
  }

  jump(step) {
    this.pause();
    this.seek(step);
  }

  // zoomBy keeps still the point that lies dx, dy pixels from the view's centre.
  zoomBy(factor, dx = 0, dy = 0) {
    const before = this.zoom;
    this.chosenZoom = Math.min(this.exactZoom * factor, LARGEST_TILE);
    this.pan(dx * (this.zoom / before - 1), dy * (this.zoom / before - 1));
  }

  pan(dx, dy) {
    for (const mine of this.mines) {
      mine.x += dx / this.zoom;
      mine.y += dy / this.zoom;
    }
    this.draw();
  }

  bindControls() {
    const clicks = {
      first: () => this.jump(0),
      back: () => this.jump(this.step - 1),
      play: () => this.frame ? this.pause() : this.play(),
      next: () => this.jump(this.step + 1),
      last: () => this.jump(this.steps),
      difference: () => {
        byId("follow").checked = true;
        if (this.zoom < SMALLEST_TILE) this.chosenZoom = 3 * SMALLEST_TILE;
        this.jump(this.map.difference);
      },
      follow: () => this.draw(),
      trail: () => this.draw(),
      in: () => this.zoomBy(ZOOM_STEP),
      out: () => this.zoomBy(1 / ZOOM_STEP),
      fit: () => this.zoomBy(0),
    };
    for (const [id, action] of Object.entries(clicks)) {
      byId(id)?.addEventListener("click", event => {
        action();
        // After a click of the mouse, Space plays and does not repeat the click.
        if (event.detail) event.currentTarget.blur();
      });
    }
    byId("slider").addEventListener("input", event => this.jump(event.target.valueAsNumber));
  }

  bindKeys() {
    const clicks = {" ": "play", Home: "first", End: "last", d: "difference", f: "follow", t: "trail", "+": "in", "=": "in", "-": "out", 0: "fit"};
    const strides = {ArrowLeft: -1, ArrowRight: 1, PageUp: -100, PageDown: 100};
    const gears = {ArrowUp: 1, ArrowDown: -1};
    addEventListener("keydown", event => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key, speed = byId("speed");
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (key === " " && event.target.matches("button, summary, select, [type=checkbox]")) return;
      if (key in clicks) byId(clicks[key])?.click();
      else if (key in strides) this.jump(this.step + strides[key] * (event.shiftKey ? 10 : 1));
      else if (key in gears && event.target !== speed) speed.selectedIndex = clamp(speed.selectedIndex + gears[key], 0, speed.length - 1);
      else return;
      event.preventDefault();
    });
  }

  bindPointer(mine, label) {
    const {canvas} = mine, {width, height} = this.map;
    let held = null;
    canvas.addEventListener("pointerdown", event => {
      canvas.setPointerCapture(event.pointerId);
      held = event;
    });
    canvas.addEventListener("lostpointercapture", () => held = null);
    canvas.addEventListener("pointerleave", () => label.hidden = true);
    canvas.addEventListener("pointermove", event => {
      if (held?.pointerId === event.pointerId) {
        byId("follow").checked = false;
        this.pan(held.clientX - event.clientX, held.clientY - event.clientY);
        held = event;
      }
      const [x, y] = mine.cellAt(event.offsetX, event.offsetY);
      label.hidden = x < 0 || y < 0 || x >= width || y >= height;
      if (!label.hidden) label.textContent = `(${x + 1}, ${height - y}) ${nameOf(ART.symbols[mine.tape.board[y * width + x]])}`;
    });
    canvas.addEventListener("wheel", event => {
      event.preventDefault();
      byId("follow").checked = false;
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoomBy(Math.exp(-pixels / 400), event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
    }, {passive: false});
  }
}

// showLegend lists the kinds of cell that this mine has.
function showLegend(art, board, tapes) {
  const present = new Set(board), named = new Set(["empty", "wall", "earth"]);
  if (tapes.some(tape => tape.missed.some(step => step <= tape.steps))) present.add(MISSED);
  for (const n of [...present].sort((a, b) => a - b)) {
    const name = nameOf(ART.symbols[n]), item = document.createElement("li"), icon = newCanvas(40, 40);
    if (named.has(name)) continue;
    named.add(name);
    icon.getContext("2d").drawImage(art.tile(n, 40), 0, 0);
    item.append(icon, name);
    byId("legend").append(item);
  }
}

async function start() {
  const data = JSON.parse(byId("data").textContent);
  const [art, board] = await Promise.all([Art.load(), unpack(data.board)]);
  const tapes = await Promise.all(data.tapes.map(tape => Tape.load(board, data.width, tape)));
  showLegend(art, board, tapes);
  return new Player(data, art, tapes);
}

const ready = start();
ready.catch(error => Object.assign(byId("failure"), {hidden: false, textContent: `This browser cannot show the replay: ${error}`}));
