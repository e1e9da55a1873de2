// What a release exported, and every later one must still export. The list is only ever added to.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

test("released names are still there", async () => {
  const lines = readFileSync(new URL("released.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");
  assert.ok(lines.length > 20);
  // Each line has an entry point, a name in it, and for a class its members.
  for (const [entry, name, ...members] of lines.map((line) => line.split(" "))) {
    const value = (await import(entry))[name];
    assert.notEqual(value, undefined, `${entry} has lost ${name}`);
    for (const member of members) {
      assert.ok(member in value || member in value.prototype, `${name} has lost ${member}`);
    }
  }
});

test("a git URL installs the same package", () => {
  const [own, top] = ["../package.json", "../../package.json"].map((path) => {
    const { description, keywords, scripts, devDependencies, ...shared } = JSON.parse(
      readFileSync(new URL(path, import.meta.url), "utf8"),
    );
    return shared;
  });
  assert.deepEqual(top, own);
});
