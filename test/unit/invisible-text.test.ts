import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { exactJson, printable } from "../../src/protocol/text.js";

const INVISIBLE = [
  0x7f, 0x85, 0xa0, 0xad, 0x34f, 0x61c, 0x115f, 0x1160, 0x17b4, 0x180b, 0x2003, 0x200b, 0x200d, 0x2028,
  0x202e, 0x2065, 0x2800, 0x3000, 0x3164, 0xe000, 0xfe00, 0xfe0f, 0xfeff, 0xffa0, 0xfffc, 0x16fe4, 0x1d159,
  0xe0041, 0xe0100, 0xe0fff,
].map((code) => String.fromCodePoint(code));

test("exact arguments show as an escape whatever has no shape of its own, in keys and after emoji too", () => {
  for (const character of INVISIBLE)
    assert.match(exactJson({ [`a${character}`]: `1${character}` }), /^[ -~\n]+$/, escape(character));
  assert.equal(exactJson("❤️👩‍💻"), '"❤\\ufe0f👩\\u200d💻"');
  assert.equal(exactJson(`e${"\u0301".repeat(6)}`), `"e${"\u0301".repeat(4)}\\u0301\\u0301"`);
  assert.equal(exactJson("Zoë 東京 שלום हिन्दी"), '"Zoë 東京 שלום हिन्दी"');
});

test("what is shown parses back to the same arguments", () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...INVISIBLE, "\\"), fc.string({ unit: "binary" })),
  });
  fc.assert(
    fc.property(text, text, (key, value) => {
      assert.deepEqual(JSON.parse(exactJson([key, { value }])), [key, { value }]);
    }),
    { seed: 9 },
  );
});

test("prose keeps its emoji and its spaces, and hides nothing", () => {
  assert.equal(printable("❤️ 👩‍💻 1️⃣\u00a0!\n"), "❤️ 👩‍💻 1️⃣\u00a0!\n");
  assert.equal(printable("a\ufe0f\u3164\u{e0100}\u001b"), "a\\ufe0f\\u3164\\udb40\\udd00\\u001b");
});
