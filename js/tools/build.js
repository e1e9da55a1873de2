// Builds dist/ from src/ and crates/rankfile-wasm. With the argument `..` it builds for the
// package.json at the top of the repository.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const js = fileURLToPath(new URL("..", import.meta.url));
const repository = join(js, "..");
const root = join(js, process.argv[2] ?? ".");
const dist = join(root, "dist");

/** @type {(program: string, args: string[], env?: NodeJS.ProcessEnv) => string} */
const run = (program, args, env = process.env) =>
  execFileSync(program, args, {
    cwd: repository,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });

/**
 * The module that a feature of rankfile-wasm makes.
 * @param {string} feature
 * @returns {Buffer}
 */
function compile(feature) {
  const PATH = run("bash", ["scripts/rust-for", TARGET]).trim() + delimiter + process.env.PATH;
  const messages = run(
    "cargo",
    [
      "build",
      "--locked",
      "--package=rankfile-wasm",
      `--features=${feature}`,
      "--profile=wasm",
      `--target=${TARGET}`,
      "--message-format=json-render-diagnostics",
    ],
    { ...process.env, PATH },
  );
  const files = messages
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).filenames ?? []);
  return readFileSync(files.find((name) => name.endsWith(".wasm")));
}

/**
 * Where the section of a module's data starts.
 * @param {Buffer} module
 * @returns {number}
 */
function dataStart(module) {
  const DATA_SECTION = 11;
  let at = 8;
  while (module.readUint8(at++) !== DATA_SECTION) {
    let size = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = module.readUint8(at++);
      size |= (byte & 127) << shift;
    }
    at += size;
  }
  return at;
}

/**
 * A module as text: two parts, each deflated and in base64, which a server's gzip cannot do as
 * well afterwards. The second is its data, mostly bitboards, with their first bytes together, then
 * their second bytes and so on, which makes them a third smaller.
 * @param {Buffer} module
 * @returns {string}
 */
function pack(module) {
  const words = Math.floor((module.length - dataStart(module)) / 8);
  const split = module.length - 8 * words;
  const planes = Buffer.alloc(8 * words);
  module.subarray(split).forEach((byte, at) => {
    planes[(at % 8) * words + (at >> 3)] = byte;
  });
  const parts = [module.subarray(0, split), planes];
  return parts.map((part) => deflateRawSync(part, { level: 9, memLevel: 9 }).toString("base64")).join(".");
}

/** @type {Record<string, string>} */
const packed = { "packed:chess": pack(compile("chess")), "packed:games": pack(compile("games")) };

/** @type {import("esbuild").Plugin} */
const modules = {
  name: "packed",
  setup(bundler) {
    bundler.onResolve({ filter: /^packed:/ }, ({ path }) => ({ path, namespace: "packed" }));
    bundler.onLoad({ filter: /./, namespace: "packed" }, ({ path }) => ({
      contents: packed[path],
      loader: "text",
    }));
  },
};

rmSync(dist, { recursive: true, force: true });
for (const [format, outdir] of /** @type {const} */ ([
  ["esm", dist],
  ["cjs", join(dist, "cjs")],
])) {
  await build({
    absWorkingDir: js,
    entryPoints: ["src/index.ts", "src/games.ts"],
    outdir,
    format,
    bundle: true,
    target: "es2022",
    plugins: [modules],
    banner: { js: "/*! rankfile, MIT OR Apache-2.0. It includes fflate: see LICENSE-FFLATE. */" },
  });
  const compiler = join(js, "node_modules/typescript/bin/tsc");
  run(process.execPath, [
    compiler,
    "--project",
    js,
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--outDir",
    outdir,
  ]);
}
writeFileSync(join(dist, "cjs/package.json"), '{ "type": "commonjs" }\n');
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(repository, name), join(js, name));
cpSync(join(js, "node_modules/fflate/LICENSE"), join(root, "LICENSE-FFLATE"));
