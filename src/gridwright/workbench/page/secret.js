// The secret from the printed address. It is never sent: doors/server/secret.py says why.

import { prefer, preference } from "./shelf.js";

const offered = new URLSearchParams(location.search).get("token");
// Out of the address bar, where it could be copied or shown by mistake.
if (offered) history.replaceState({ ...history.state, secret: offered }, "", location.pathname + location.hash);

/** @param {string} secret @param {string} words */
async function sign(secret, words) {
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", key, bytes(words)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The pass for a server that has proved to know this tab's secret or the browser's, or else null.
 * @param {string} nonce @param {{run: string, proof: string}} greeting
 */
export async function passFor(nonce, { run, proof }) {
  for (const secret of [history.state?.secret, preference("secret", "")]) {
    if (!secret || (await sign(secret, `server ${run} ${nonce}`)) !== proof) continue;
    prefer("secret", secret);
    return sign(secret, `page ${run}`);
  }
  return null;
}
