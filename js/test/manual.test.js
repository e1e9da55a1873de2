// Runs the examples of the manual. A comment `// => text` gives what the line before it prints.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["../README.md", "../../docs/javascript.md"]) {
  test(`the examples of ${page} print what they say`, () => {
    const examples = [
      ...readFileSync(new URL(page, import.meta.url), "utf8").matchAll(/^```js\n(.*?)^```/gms),
    ];
    assert.ok(examples.length > 0);
    for (const [, input] of examples) {
      const cwd = new URL("..", import.meta.url);
      const printed = execFileSync(process.execPath, ["--input-type=module"], {
        input,
        cwd,
        encoding: "utf8",
      });
      assert.equal(printed, [...input.matchAll(/\/\/ => (.*\n)/g)].map(([, line]) => line).join(""));
    }
  });
}
