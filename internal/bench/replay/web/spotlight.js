// The Spotlight is a framed cell with a caption that names it. While it is on, the
// view stays with that cell in place of the robot, so Follow is off. The frame and
// the caption go together, and go as soon as the cell is out of sight.

class Spotlight {
  constructor() {
    /** @type {number | undefined} undefined while it is off */
    this.cell = undefined;
    this.caption = "";
    /** What Follow was before. */
    this.followed = true;
  }

  /**
   * @param {number} cell
   * @param {string} caption
   */
  turnOn(cell, caption) {
    const follow = inputById("follow");
    if (this.cell === undefined) this.followed = follow.checked;
    follow.checked = false;
    this.cell = cell;
    this.caption = caption;
    say(caption);
  }

  /** Leaves Follow as it is now. */
  turnOff() {
    this.cell = undefined;
    this.caption = "";
    say("");
  }

  /** Puts Follow back as it was. */
  dismiss() {
    if (this.cell !== undefined) inputById("follow").checked = this.followed;
    this.turnOff();
  }
}
