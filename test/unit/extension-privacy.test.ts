import assert from "node:assert/strict";
import { test } from "node:test";
import { speaksOfSecret } from "../../src/extension/doubt.js";
import { isSensitiveSite } from "../../src/extension/sensitive-sites.js";

test("a reading that speaks of a secret needs a look, unless its value is plainly withheld", () => {
  const doubtful = [
    "Your temporary password is marigold",
    "Your temporary password is [withheld] today",
    "Use marigold as the Wi-Fi key",
    ["Hola", { Nota: "la contraseña de siempre, girasol" }],
    { "Password hint": "a flower" },
  ];
  for (const data of doubtful) assert.ok(speaksOfSecret(data), JSON.stringify(data));
  const settled = [
    "Ferries leave every hour",
    "User: ana\nPassword: [withheld]",
    "API key\n[withheld]",
    { Password: "[withheld]", "New password": "", "Show password": false },
    { columns: ["Host", "Seats"], rows: [["db", null]] },
  ];
  for (const data of settled) assert.ok(!speaksOfSecret(data), JSON.stringify(data));
});

test("government, bank and insurance sites are known by their names", () => {
  const sensitive = [
    "www.irs.gov",
    "www.gov.uk",
    "sede.gob.es",
    "my.chase.com",
    "hsbc.co.uk",
    "acme-insurance.example",
    "irs.gov.",
  ];
  for (const host of sensitive) assert.ok(isSensitiveSite(`https://${host}`), host);
  for (const host of ["example.com", "gov.example.com", "purchase.com", "go.dev", "bing.com"])
    assert.ok(!isSensitiveSite(`https://${host}`), host);
});
