// The menus: one chooses the run that the others are set against, and one the
// kind of map that the table of maps shows.

/** @type {Record<string, (menu: HTMLSelectElement) => void>} by the menu's id */
const MENU_ACTIONS = {
  yardstick(menu) {
    for (const [i, body] of document.querySelectorAll("#versus tbody").entries()) body.toggleAttribute("hidden", i !== menu.selectedIndex);
  },
  kind(menu) {
    for (const row of document.querySelectorAll("#maps tbody tr")) {
      row.toggleAttribute("hidden", menu.value !== "" && !row.getAttribute("data-kinds")?.split(" ").includes(menu.value));
    }
  },
};

const menus = [...document.querySelectorAll("select")];

/** @param {HTMLSelectElement} menu */
function obey(menu) {
  MENU_ACTIONS[menu.id](menu);
}

for (const menu of menus) {
  menu.addEventListener("change", () => obey(menu));
  // A browser may put a menu back as it was, and does not say so.
  addEventListener("pageshow", () => obey(menu));
}
