import packed from "packed:games";
import { Module } from "../module.js";

/** The functions of `games/` in rankfile-wasm. */
export const rules = /* @__PURE__ */ new Module(packed);

export function ask<T>(name: string, texts: readonly (string | Uint8Array)[], first = 0, second = 0): T {
  return JSON.parse(rules.call(name, texts, first, second));
}
