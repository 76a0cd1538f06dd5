import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { exportText, readBackup } from "../../demo/workspace/page/notebook/backup.js";
import { itemSchema } from "../../demo/workspace/page/notebook/model.js";
import { emptyContents, sampleContents } from "../../demo/workspace/page/notebook/sample.js";
import { MATCHES, search } from "../../demo/workspace/page/notebook/search.js";
import { changeBetween, merge } from "../../demo/workspace/page/notebook/text-change.js";
import { itemWith, SPACES } from "../support/workspace.js";

const read = (content) => readBackup(new Blob([content]));
const fileOf = (...items) => exportText({ spaces: SPACES, items });

test("search ranks by exact title, tag, title word, body, URL and space, whatever the order", () => {
  const items = [
    { title: "Gárden" },
    { tags: ["GARDEN"] },
    { title: "The (garden) wall" },
    { body: "In the garden." },
    { url: "https://garden.example/" },
    { spaceId: "garden" },
    {},
  ].map((fields, index) => itemWith(`item_${index}`, fields));
  fc.assert(
    fc.property(fc.shuffledSubarray(items, { minLength: items.length }), (shuffled) => {
      const hits = search(shuffled, SPACES, { text: " garden " });
      assert.deepEqual(
        hits.map(({ item, match }) => [item.id, match]),
        MATCHES.map((match, index) => [`item_${index}`, match]),
      );
    }),
    { seed: 2027, numRuns: 50 },
  );
  assert.deepEqual(
    search(items, SPACES, { text: "wall garden" }).map(({ item }) => item.id),
    ["item_2"],
  );
});

test("whatever is exported is imported", async () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constant("\ud800\u2028"));
  const fields = fc.record({
    title: text,
    body: text,
    tags: fc.array(text, { maxLength: 3 }),
    url: fc.option(fc.webUrl()),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(fields), async (typed) => {
      const items = typed.flatMap(
        (each, index) => itemSchema.safeParse(itemWith(`item_${index}`, each)).data ?? [],
      );
      assert.deepEqual(await read(fileOf(...items)), { spaces: SPACES, items });
    }),
    { seed: 2027 },
  );
  for (const contents of [sampleContents(), emptyContents()]) {
    const file = `\ufeff${exportText(contents).replaceAll("\n", "\r\n")}`;
    for (const encoding of ["utf8", "utf16le"])
      assert.deepEqual(await read(Buffer.from(file, encoding)), contents);
  }
});

test("a time is read in any offset", async () => {
  const { items } = await read(fileOf(itemWith("a", { updatedAt: "2027-01-01 05:30:00+05:30" })));
  assert.deepEqual(items, [itemWith("a")]);
});

test("a bad file is refused with its cause", async () => {
  const cases = [
    [fileOf(itemWith("a")).slice(0, -9), /not JSON/],
    [Buffer.from(fileOf(itemWith("a", { title: "Café" })), "latin1"), /Save it as UTF-8/],
    ["null", /not a Fieldbook export/],
    [fileOf().replace('"version":1', '"version":2'), /newer Fieldbook/],
    [fileOf(itemWith("a"), itemWith("a")), /Item 2: the id a is used twice/],
    [fileOf(itemWith("a", { spaceId: "attic" })), /a is in the space attic/],
    [fileOf(itemWith("a", { links: ["b"] })), /a links to b, which is no other item/],
    [fileOf(itemWith("a", { links: ["b"] }), itemWith("b")), /does not link back/],
    [fileOf(itemWith("a", { url: "javascript:alert(1)" })), /Item 1: url: An address starts with https/],
    [fileOf(itemWith("a", { colour: "red" })), /colour/],
  ];
  for (const [content, cause] of cases) await assert.rejects(read(content), cause);
  await assert.rejects(readBackup({ size: 201e6 }), /over 200 MB/);
});

test("two edits of one text are joined, and nothing that either added is lost", () => {
  assert.equal(merge("Beans first", "Beans first!", "Plan: Beans first"), "Plan: Beans first!");
  const text = fc.stringMatching(/^[ab ]{0,8}$/);
  const property = fc.property(text, text, text, (base, ours, theirs) => {
    assert.deepEqual([merge(base, ours, base), merge(base, base, theirs)], [ours, theirs]);
    for (const edited of [ours, theirs])
      assert.ok(merge(base, ours, theirs).includes(changeBetween(base, edited).text));
  });
  fc.assert(property, { seed: 17, numRuns: 500 });
});
