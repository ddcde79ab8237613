// What not every browser has for arrays of bytes.

/** @param {string} base64 */
export function fromBase64(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

/**
 * @param {Uint8Array | null | undefined} one
 * @param {Uint8Array} other
 */
export function areSame(one, other) {
  return one?.length === other.length && one.every((byte, at) => byte === other[at]);
}
