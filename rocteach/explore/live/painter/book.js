// Opens the frames that book.py packed.

export function inflated(packed) {
  return new Response(new Response(packed).body.pipeThrough(new DecompressionStream("deflate")));
}

// Gives a function from a page's number to its frame, or to null if it is blank or missing.
export async function openBook(packed) {
  const whole = await inflated(packed).arrayBuffer();
  const length = new DataView(whole).getInt32(whole.byteLength - 4, true);
  const index = new Int32Array(whole.slice(-4 * (length + 1), -4));
  const bounds = [0];
  const pages = [];
  for (let at = 0; at < length; at += index[at] + 1) {
    const entries = index.subarray(at + 1, at + 1 + index[at]);
    pages.push(entries.map((entry) => (entry < 0 ? -1 - entry : bounds.push(bounds.at(-1) + entry) - 2)));
  }
  const part = (number) => new Uint8Array(whole, bounds[number], bounds[number + 1] - bounds[number]);
  return (number) => {
    const [shapes, ...arrays] = Array.from(pages[number] ?? [], part);
    if (!shapes) return null;
    const buffer = new Uint8Array(arrays.reduce((size, array) => size + array.length, 0));
    let filled = 0;
    for (const array of arrays) {
      buffer.set(array, filled);
      filled += array.length;
    }
    return { shapes: new TextDecoder().decode(shapes), buffer };
  };
}
