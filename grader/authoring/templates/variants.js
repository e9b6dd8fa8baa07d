/* Shows each exercise in the variant that `variant_of` in grader/course/variants.py picks for the typed id. */
const field = document.getElementById("student-id");
const folds = JSON.parse(field.dataset.folds);
const pythonSpace = /^[\p{White_Space}\x1c-\x1f]+|[\p{White_Space}\x1c-\x1f]+$/gu;

/* Browsers withhold crypto.subtle from a page that is served over plain http. */
function sha256(bytes) {
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((prime) => n % prime)) primes.push(n);
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const turn = (word, by) => (word >>> by) | (word << (32 - by));
  const padded = new Uint8Array(((bytes.length + 72) >> 6) << 6);
  padded.set([...bytes, 0x80]);
  const view = new DataView(padded.buffer);
  view.setUint32(padded.length - 4, bytes.length * 8);
  let hash = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    const words = [];
    let state = hash;
    primes.forEach((prime, i) => {
      const [x, y] = [words[i - 15], words[i - 2]];
      const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[i] = i < 16 ? view.getInt32(block + 4 * i) : (words[i - 16] + words[i - 7] + mixed) | 0;
      const [a, b, c, d, e, f, g, h] = state;
      const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + fraction(Math.cbrt(prime)) + words[i];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    });
    hash = hash.map((word, i) => (word + state[i]) >>> 0);
  }
  return hash;
}

function variantOf(name, exercise, count) {
  const [high, low] = sha256(new TextEncoder().encode(`${exercise}:${name}`));
  return ((high % count) * 2 ** 32 + low) % count;
}

for (const section of document.querySelectorAll("[data-exercise]")) {
  const shown = section.querySelector(".shown");
  const forNobody = [...shown.childNodes];
  const variants = section.querySelectorAll("template");
  const show = () => {
    const letters = [...field.value.normalize("NFC").replace(pythonSpace, "")];
    const name = letters.map((letter) => folds[letter] ?? letter.toLowerCase()).join("");
    const variant = variants[variantOf(name, section.dataset.exercise, variants.length)];
    shown.replaceChildren(...(name ? [variant.content.cloneNode(true)] : forNobody));
  };
  field.addEventListener("input", show);
  window.addEventListener("pageshow", show);
}
