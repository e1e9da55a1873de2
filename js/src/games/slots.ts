// JavaScript holds all that a game or a reader is made from, and WebAssembly only those that were
// used last. So nothing has to be freed, and memory stays bounded even in a loop that never lets a
// finalizer run.

import { rules } from "./rules.js";

let tickets = 0;

/** A ticket stands for one state of a game or a reader. */
export function newTicket(): number {
  return ++tickets;
}

export class Slots {
  /** The slot of each ticket, with the one that was used longest ago first. */
  private readonly taken = new Map<number, number>();
  private free: number[] = [];
  private restarts = -1;

  constructor(private readonly size: number) {}

  /** The slot that holds what `ticket` stands for. If none does, `fill` is given one. */
  find(ticket: number, fill: (slot: number) => void): number {
    const known = this.release(ticket);
    if (this.free.length === 0) this.release(this.taken.keys().next().value as number);
    const slot = this.free.at(-1) as number;
    if (known === undefined) fill(slot);
    this.free.pop();
    this.taken.set(ticket, slot);
    return slot;
  }

  /** Gives a changed slot a new ticket, so that a copy of its owner does not see the change. */
  renew(ticket: number): number {
    const renewed = newTicket();
    if (this.release(ticket) !== undefined) this.taken.set(renewed, this.free.pop() as number);
    return renewed;
  }

  /** Makes the ticket's slot the next to be taken, and returns it. */
  release(ticket: number): number | undefined {
    if (this.restarts !== rules.restarts) {
      this.restarts = rules.restarts;
      this.taken.clear();
      this.free = Array.from({ length: this.size }, (_, slot) => slot);
    }
    const slot = this.taken.get(ticket);
    if (slot !== undefined) this.free.push(slot);
    this.taken.delete(ticket);
    return slot;
  }
}
