// A phone, as Chromium emulates one.

import { Tab } from "./harness.js";

/** @typedef {[number, number]} Place */

export const UPRIGHT = { width: 390, height: 760 };
export const SIDEWAYS = { width: 820, height: 380 };

export class Phone {
  /**
   * @param {import("node:test").TestContext} test
   * @param {{width: number, height: number}} viewport
   */
  static async make(test, viewport) {
    const deviceScaleFactor = process.env.SCREENSHOTS ? 2 : 1;
    const tab = await Tab.make(test, { viewport, deviceScaleFactor, hasTouch: true, isMobile: true });
    return new Phone(tab, await tab.page.context().newCDPSession(tab.page));
  }

  /**
   * @param {Tab} tab
   * @param {import("playwright-core").CDPSession} session
   */
  constructor(tab, session) {
    this.tab = tab;
    this.session = session;
  }

  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Place[]} fingers All that are down, each at the same index as before.
   */
  async touch(type, ...fingers) {
    const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** @param {Place} at */
  async tap(at) {
    // Both at once, or a slow frame between them would make it a long press.
    await Promise.all([this.touch("touchStart", at), this.touch("touchEnd")]);
    await this.tab.frames(3);
  }

  /**
   * @param {Place[]} from
   * @param {Place[]} to
   */
  async slide(from, to) {
    /** @param {number} share */
    const moveBy = (share) => {
      /** @type {Place[]} */
      const fingers = from.map(([x, y], id) => {
        const [right, down] = to[id] ?? [x, y];
        return [x + (right - x) * share, y + (down - y) * share];
      });
      return this.touch("touchMove", ...fingers);
    };
    await Promise.all([this.touch("touchStart", ...from), moveBy(0.3)]);
    for (const share of [0.6, 1]) {
      await this.tab.frames(3);
      await moveBy(share);
    }
    await this.tab.frames(2);
    await this.touch("touchEnd");
    await this.tab.frames(3);
  }

  /**
   * @param {import("playwright-core").Locator} part
   * @returns {Promise<Place>}
   */
  async middleOf(part) {
    await part.waitFor();
    const { x, y, width, height } = (await part.boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
    return [x + width / 2, y + height / 2];
  }

  /** @param {string} name */
  async press(name) {
    await this.tap(await this.middleOf(this.tab.button(name)));
  }
}
