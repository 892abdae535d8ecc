// Small pictures of fillings that keep a rule, and of near misses that break it.

import { ask, Latest } from "../ask.js";
import { html, parsePicture, refill } from "../dom.js";

export class Samples {
  element = html("div", { class: "samples", role: "group", "aria-label": "Examples and near misses" });
  #asking = new Latest();

  /** @param {{text: string, name: string, source?: string}} request a puzzle, and one of its rules or a new one */
  show(request) {
    this.#asking.run(
      async (signal) => {
        const { samples, remark } = await ask("samples", request, signal);
        const figures = samples.map(({ picture, caption, keeps }) =>
          html("figure", { class: keeps ? "keeps" : "breaks" }, parsePicture(picture), html("figcaption", {}, caption)),
        );
        refill(this.element, ...figures, remark && html("p", { class: "dim" }, remark));
      },
      ({ message }) => refill(this.element, html("p", { class: "dim" }, message)),
    );
  }

  clear() {
    this.#asking.cancel();
    refill(this.element);
  }
}
