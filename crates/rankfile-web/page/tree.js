// The moves of a game with their variations. It knows no rules.

/** A command for programs inside a comment, such as [%clk 0:03:00]. */
const COMMAND = /\[%[^[\]]*\]/g;

/** A position, with the move that leads to it. */
export class Step {
  /** The first is that of the main line. @type {Step[]} */
  children = [];
  /** The plies from the start. */
  depth = 0;
  comment = "";
  /** The comment before the first move of a variation. */
  preface = "";
  /** @type {number[]} */
  glyphs = [];
  /** What the server has said of it. @type {View | undefined} */
  view;

  /** @param {Step} [parent] */
  constructor(parent, code = "", name = "") {
    this.parent = parent;
    this.code = code;
    this.name = name;
    this.depth = parent ? parent.depth + 1 : 0;
    parent?.children.push(this);
  }

  /** The steps from the first move up to this one. */
  path() {
    const steps = [];
    for (let step = /** @type {Step} */ (this); step.parent; step = step.parent) steps.push(step);
    return steps.reverse();
  }

  /** The last step of its line. */
  end() {
    let step = /** @type {Step} */ (this);
    while (step.children.length) step = step.children[0];
    return step;
  }

  /** The first move of the innermost variation that it is in. */
  branch() {
    return this.path().findLast((step) => step.parent?.children[0] !== step);
  }

  promote() {
    const branch = this.branch();
    const siblings = branch?.parent?.children;
    if (branch && siblings) siblings.unshift(...siblings.splice(siblings.indexOf(branch), 1));
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }

  /** The comment without its commands, which stay when this is set. */
  get prose() {
    return withoutCommands(this.comment);
  }

  set prose(text) {
    this.comment = [...(this.comment.match(COMMAND) ?? []), text].join(" ").trim();
  }

  /** The arrows and squares of [%cal] and [%csl], such as Ge2e4 and Rd4. */
  get marks() {
    const lists = [...this.comment.matchAll(/\[%c[as]l\s([^[\]]*)\]/g)];
    return lists.flatMap(([, list]) => list.split(",")).map((mark) => mark.trim());
  }

  set marks(marks) {
    const isArrow = (/** @type {string} */ mark) => /\d[a-z]/.test(mark);
    const lists = { csl: marks.filter((mark) => !isArrow(mark)), cal: marks.filter(isArrow) };
    const commands = Object.entries(lists).filter(([, list]) => list.length);
    const rest = this.comment.replace(/\[%c[as]l\s[^[\]]*\]\s*/g, "");
    this.comment = [...commands.map(([name, list]) => `[%${name} ${list}]`), rest].join(" ").trim();
  }
}

/** @param {string} comment */
export const withoutCommands = (comment) => comment.replace(COMMAND, "").trim();

/** The root of the tree that the parts describe. @param {Part[]} parts */
export function fromParts(parts) {
  const root = new Step();
  const suspended = [];
  let last = root;
  /** Before the first move of a variation, the comments so far. @type {string | undefined} */
  let preface;
  for (const part of parts) {
    if (part.kind === "move") {
      last = new Step(last, part.code, part.name);
      [last.preface, preface] = [preface ?? "", undefined];
    } else if (part.kind === "comment") {
      if (preface === undefined) last.comment = `${last.comment} ${part.text}`.trim();
      else preface = `${preface} ${part.text}`.trim();
    } else if (part.kind === "glyph") {
      last.glyphs.push(part.number);
    } else if (part.kind === "open") {
      suspended.push(last);
      [last, preface] = [last.parent ?? root, ""];
    } else {
      [last, preface] = [suspended.pop() ?? root, undefined];
    }
  }
  return root;
}

/**
 * The steps after `root` in the order of PGN, with the brackets of their variations.
 * @param {Step} root @returns {Generator<Step | "open" | "close">}
 */
export function* inOrder(root) {
  for (let step = root; step.children.length; step = step.children[0]) {
    const [main, ...others] = step.children;
    yield main;
    for (const other of others) {
      yield* /** @type {const} */ (["open", other]);
      yield* inOrder(other);
      yield "close";
    }
  }
}

/** @param {Step} root @returns {Part[]} */
export function toParts(root) {
  /** @type {(text: string) => Part[]} */
  const comment = (text) => (text ? [{ kind: "comment", text }] : []);
  /** @type {(step: Step | "open" | "close") => Part[]} */
  const partsOf = (step) =>
    typeof step === "string"
      ? [{ kind: step }]
      : [
          ...comment(step.preface),
          { kind: "move", code: step.code, name: step.name },
          ...step.glyphs.map((number) => /** @type {Part} */ ({ kind: "glyph", number })),
          ...comment(step.comment),
        ];
  return [...comment(root.comment), ...[...inOrder(root)].flatMap(partsOf)];
}
