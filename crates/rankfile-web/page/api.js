// Asks the server.

/** @typedef {Record<string, string | number | undefined>} Query */

/** @param {string} route @param {Query} query @param {RequestInit} options */
async function ask(route, query, options) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  const response = await fetch(`api/${route}?${search}`, options).catch((error) => {
    throw options.signal?.aborted ? error : new Error("The server does not answer. Is `rankfile serve` still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(refusal.error);
}

/** @param {object} body @param {AbortSignal} [signal] @returns {RequestInit} */
function posting(body, signal) {
  const headers = { "content-type": "application/json" };
  return { method: "POST", headers, body: JSON.stringify(body), signal };
}

/** @template T @param {string} route @param {Query} [query] @param {AbortSignal} [signal] @returns {Promise<T>} */
export async function get(route, query = {}, signal) {
  return (await ask(route, query, { signal })).json();
}

/** @template T @param {string} route @param {object} body @param {AbortSignal} [signal] @returns {Promise<T>} */
export async function post(route, body, signal) {
  return (await ask(route, {}, posting(body, signal))).json();
}

/** @param {Blob} file @param {Query} query @returns {Promise<{id: string}>} */
export async function upload(file, query) {
  return (await ask("file", query, { method: "POST", body: file })).json();
}

/**
 * The lines of JSON of a long answer, as they come.
 * @template T @param {string} route @param {object} body @param {AbortSignal} signal
 * @returns {AsyncGenerator<T>}
 */
export async function* stream(route, body, signal) {
  const response = await ask(route, {}, posting(body, signal));
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      if (line.error) throw new Error(line.error);
      yield line;
    }
  }
}
