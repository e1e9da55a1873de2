// How text gets into and out of WebAssembly. `exchange.rs` in rankfile-wasm is the other side.

import { inflateSync } from "fflate/browser";

/** Input that was refused. */
export interface RankfileError extends Error {
  /** The cause, in words. */
  reason: string;
  /** The line of the PGN, from 1. */
  line?: number;
  /** The column of the PGN, from 1. */
  column?: number;
}

export function refusal(message: string, reason: string, line = 0, column = 0): RankfileError {
  return Object.assign(new Error(message), line ? { reason, line, column } : { reason });
}

type Export = (first?: number, second?: number) => number;

interface Instance {
  memory: WebAssembly.Memory;
  /** All of the memory. It is empty once the memory has grown. */
  bytes: Uint8Array;
  functions: Record<string, Export>;
}

const PREFIX = "rankfile_";
/** A loop copies text like this faster than `TextEncoder` can be called. */
const SHORT_ASCII = /^[ -~]{0,120}$/;

/**
 * A module that is compiled when it is first called. It is part of the script, so that no
 * program has to wait for it and no bundler has to be told about it.
 */
export class Module {
  private compiled: WebAssembly.Module | undefined;
  private instance: Instance | undefined;
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  /** How often the module has lost all that it held. */
  restarts = 0;

  constructor(
    private readonly packed: string,
    /** What the message of a refusal starts with. */
    private readonly prefix = "",
  ) {}

  call(name: string, texts: readonly (string | Uint8Array)[], first = 0, second = 0): string {
    this.instance ??= this.instantiate();
    const instance = this.instance;
    let length: number;
    try {
      for (const text of texts) this.send(instance, text);
      length = run(instance, name, first, second);
    } catch (cause) {
      // A call that was cut short, as by a lack of memory, leaves the instance unusable.
      this.instance = undefined;
      this.restarts++;
      throw cause;
    }
    const start = run(instance, "reply") >>> 0;
    const end = start + (length < 0 ? ~length : length);
    const reply = this.decoder.decode(bytesOf(instance).subarray(start, end));
    if (length >= 0) return reply;
    throw refusal(this.prefix + reply, reply);
  }

  private send(instance: Instance, text: string | Uint8Array): void {
    const data = typeof text === "string" && !SHORT_ASCII.test(text) ? this.encoder.encode(text) : text;
    const start = run(instance, "argument", data.length) >>> 0;
    const bytes = bytesOf(instance);
    if (typeof data === "string") {
      for (let index = 0; index < data.length; index++) bytes[start + index] = data.charCodeAt(index);
    } else {
      bytes.set(data, start);
    }
  }

  private instantiate(): Instance {
    this.compiled ??= new WebAssembly.Module(unpack(this.packed));
    const { exports } = new WebAssembly.Instance(this.compiled);
    const functions = Object.entries(exports)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, value]) => [name.slice(PREFIX.length), value]);
    const memory = exports.memory as WebAssembly.Memory;
    return { memory, bytes: new Uint8Array(), functions: Object.fromEntries(functions) };
  }
}

function run(instance: Instance, name: string, first = 0, second = 0): number {
  return (instance.functions[name] as Export)(first, second);
}

function bytesOf(instance: Instance): Uint8Array {
  if (instance.bytes.length === 0) instance.bytes = new Uint8Array(instance.memory.buffer);
  return instance.bytes;
}

interface Host {
  process?: { getBuiltinModule?(name: "node:zlib"): { inflateRawSync(data: Uint8Array): Uint8Array } };
}

function inflate(base64: string): Uint8Array {
  const binary = atob(base64);
  const deflated = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) deflated[index] = binary.charCodeAt(index);
  // Node's own is much faster on a first call. An import of it would trouble bundlers.
  const zlib = (globalThis as Host).process?.getBuiltinModule?.("node:zlib");
  return zlib ? zlib.inflateRawSync(deflated) : inflateSync(deflated);
}

/** The reverse of `pack` in `tools/build.js`. */
function unpack(packed: string): BufferSource {
  const [code, planes] = packed.split(".").map(inflate) as [Uint8Array, Uint8Array];
  const module = new Uint8Array(code.length + planes.length);
  module.set(code);
  let next = 0;
  for (let plane = 0; plane < 8; plane++) {
    for (let at = code.length + plane; at < module.length; at += 8) module[at] = planes[next++] as number;
  }
  return module;
}
