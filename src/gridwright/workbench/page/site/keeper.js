// The site's keeper, which also opens the puzzle that an address carries. formats/address.py writes such addresses.

import { Refusal } from "../ask.js";
import { Keeper } from "../keeper.js";

const LARGEST_FILE = 2_000_000; // bytes, as in limits.py
const SHARED = /^#(edit|play)=(.*)/;

/** @param {string} payload */
async function unpack(payload) {
  const refusal = (/** @type {string} */ why) =>
    new Refusal({ message: `The puzzle in this address ${why}`, line: null });
  const chunks = [];
  let size = 0;
  try {
    const packed = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = new Blob([Uint8Array.from(packed, (character) => character.charCodeAt(0))]);
    const reader = bytes.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let next = await reader.read(); !next.done && size <= LARGEST_FILE; next = await reader.read()) {
      chunks.push(next.value);
      size += next.value.length;
    }
  } catch {
    throw refusal("is damaged. Copy the whole address again.");
  }
  if (size > LARGEST_FILE) throw refusal("is larger than the limit of 2 MB.");
  return new Blob(chunks).text();
}

export class SiteKeeper extends Keeper {
  /** @override */
  site = new URL(".", location.href).href;
  /** @override */
  onlyPlays = location.hash.startsWith("#play=");

  /** @param {import("../work.js").Work} work */
  constructor(work) {
    super(work);
    // A puzzle that is only played leaves no draft, since that would open on its solution at the next visit.
    work.transient = this.onlyPlays;
    addEventListener("hashchange", () => (this.onlyPlays || SHARED.test(location.hash)) && location.reload());
  }

  /** @override */
  async begin() {
    const payload = SHARED.exec(location.hash)?.[2];
    if (payload === undefined) return super.begin();
    if (this.onlyPlays) this.work.open(this.fresh(await unpack(payload)));
    else {
      history.replaceState({ mode: "set" }, "", location.pathname);
      this.start(await unpack(payload));
    }
    return true;
  }
}
