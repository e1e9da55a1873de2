// The package as users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

const MOST_BYTES = 150_000;
const CHROMIUM = process.env.RANKFILE_CHROMIUM ?? "/usr/bin/chromium";
const PROGRAM = `
  const chess = new Chess();
  chess.loadPgn("1. f3 e5 2. g4");
  const answer = chess.move("Qh4").san + " " + new Game("xiangqi").perft(2);`;
const IMPORTS = 'import { Chess } from "rankfile"; import { Game } from "rankfile/games";';
const ANSWER = "Qh4# 1920";

const js = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "rankfile-"));

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" }).trim();
/** @type {(name: string, text: string) => string} */
const write = (name, text) => {
  writeFileSync(join(project, name), text);
  return name;
};
/** @type {(contents: string) => string} */
const bundle = (contents) =>
  buildSync({ stdin: { contents, resolveDir: project }, bundle: true, minify: true, write: false })
    .outputFiles[0].text;

before(() => {
  write("package.json", "{}");
  // dist/ is built already, and other tests are using it.
  const archive = run("npm", "pack", "--silent", "--ignore-scripts", js);
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${archive}`);
});
after(() => rmSync(project, { recursive: true }));

test("it runs in Node by import and by require", () => {
  const requires = 'const { Chess } = require("rankfile"), { Game } = require("rankfile/games");';
  for (const [name, head] of [
    ["a.mjs", IMPORTS],
    ["a.cjs", requires],
  ]) {
    assert.equal(run(process.execPath, write(name, `${head}${PROGRAM} console.log(answer);`)), ANSWER);
  }
});

test("it has the version of the crates, its licences and no dependency", () => {
  const manifest = JSON.parse(readFileSync(join(project, "node_modules/rankfile/package.json"), "utf8"));
  assert.ok(readFileSync(join(js, "../Cargo.toml"), "utf8").includes(`\nversion = "${manifest.version}"`));
  assert.equal(manifest.dependencies, undefined);
  for (const name of ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-FFLATE"]) {
    assert.ok(existsSync(join(project, "node_modules/rankfile", name)), name);
  }
});

test("its types check, and take what those of chess.js take", () => {
  const typed = `${IMPORTS}${PROGRAM}
    import type { Color, Move, Piece, PieceSymbol, Square } from "rankfile";
    const square: Square = chess.moves({ verbose: true })[0].from;
    const sans: string[] = [...chess.moves({ square }), ...chess.history()];
    const moves: Move[] = chess.history({ verbose: true });
    const piece: Piece | undefined = chess.get(square);
    export const all: [Color, PieceSymbol?, ...unknown[]] = [chess.turn(), piece?.type, sans, moves, answer];
    // @ts-expect-error
    chess.get("j9");`;
  const files = [write("a.mts", typed), write("a.cts", typed)];
  const compiler = join(js, "node_modules/typescript/bin/tsc");
  assert.equal(run(process.execPath, compiler, "--strict", "--noEmit", "--module", "node16", ...files), "");
});

test("what a chess.js program loads is at most 150 KB, gzipped", (context) => {
  const plain = readFileSync(join(project, "node_modules/rankfile/dist/index.js"));
  const bundled = bundle('import { Chess } from "rankfile"; console.log(new Chess().moves());');
  for (const [name, script] of Object.entries({ plain, bundled })) {
    const bytes = gzipSync(script).length;
    context.diagnostic(`${name}: ${bytes} bytes`);
    assert.ok(bytes <= MOST_BYTES, `${name}: ${bytes} bytes`);
  }
});

test("it runs in a browser, as a plain module and bundled", {
  skip: !existsSync(CHROMIUM) && `no ${CHROMIUM}`,
}, async (context) => {
  const script = `${IMPORTS}${PROGRAM} document.title = answer;`;
  const plain = script.replace('"rankfile"', '"/index.js"').replace('"rankfile/games"', '"/games.js"');
  const installed = (/** @type {string} */ name) =>
    readFileSync(join(project, "node_modules/rankfile/dist", name));
  /** @type {Record<string, string | Buffer>} */
  const files = {
    "/plain": `<script type="module">${plain}</script>`,
    "/bundled": '<script src="/bundle.js"></script>',
    "/bundle.js": bundle(script),
    "/index.js": installed("index.js"),
    "/games.js": installed("games.js"),
  };
  const server = createServer(({ url = "" }, response) => {
    response.writeHead(files[url] ? 200 : 404, {
      "Content-Type": url.endsWith(".js") ? "text/javascript" : "text/html",
    });
    response.end(files[url]);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.on("pageerror", (error) => context.diagnostic(String(error)));
  for (const path of ["/plain", "/bundled"]) {
    await page.goto(
      `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}${path}`,
    );
    assert.equal(await page.title(), ANSWER, path);
  }
});
