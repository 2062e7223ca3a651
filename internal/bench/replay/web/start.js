// The page starts here, and ready resolves to its player.

/** @returns {Promise<Player>} */
async function start() {
  /** @type {PageData} */
  const map = JSON.parse(byId("data").textContent ?? "");
  const [art, board] = await Promise.all([Art.load(), unpack(map.board)]);
  const tapes = await Promise.all(map.tapes.map(tape => Tape.load(board, map.width, tape)));
  const player = new Player(map, art, tapes);
  showLegend(art, map, board, tapes);
  byId("missed").hidden = player.missed.length === 0;
  byId("marking").hidden = player.missed.length === 0 && tapes.every(tape => tape.killer.length === 0);
  bindControls(player);
  player.address.open(location.href);
  const resized = new ResizeObserver(() => player.aim());
  for (const pane of player.panes) {
    bindGestures(player, pane);
    resized.observe(pane.view.canvas);
  }
  return player;
}

const ready = start();
ready.catch(error => Object.assign(byId("failure"), {hidden: false, textContent: `This browser cannot show the replay: ${error}`}));
