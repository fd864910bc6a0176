// Runs a race's functions one at a time, and lets their requests go as the engine says.
import timers from "node:timers";
import { types } from "node:util";

import type { Reply } from "./addon.js";
import type { Database } from "./database.js";
import type { Fork } from "./fork.js";

// Taken now, before a test can fake them.
const { clearTimeout, setImmediate, setTimeout } = timers;

/** Gets the fork that the run is on. A failure is an error that it throws, or rejects with. */
export type RaceFunction = (db: Database) => unknown;

export interface RaceOptions {
  /** Is called after each run. It also fails by returning false. */
  check?: RaceFunction;
  /** The most orders to try; 1,000 by default. */
  maxRuns?: number;
  /** The token from a failure's report. Only that order runs. */
  replay?: string;
  /** Also tries each earlier state that an eventually consistent read could see. */
  staleReads?: boolean;
  /** Also refuses a write that meets a transaction, and a transaction that meets a write. */
  transactionConflicts?: boolean;
  /** How long a function may neither send a request nor end; 4,000 by default. */
  timeoutMs?: number;
}

export interface RaceResult {
  runs: number;
  /** False if it stopped at `maxRuns` with orders left to try. */
  finished: boolean;
}

interface RunEnd extends RaceResult {
  again: boolean;
  report: string;
}

interface Held {
  sender: number;
  /** Null once it has had its turn. */
  release: (() => void) | null;
}

const OVER = "dynaloop: this request is refused, since interleave has stopped.";

function withReport(thrown: unknown, report: string): unknown {
  const error = Object(thrown) as Partial<Error>;
  const { message, stack } = error;
  const whole = `${message?.trimEnd?.()}\n\n${report}`;
  if (typeof message !== "string" || !Reflect.set(error, "message", whole)) {
    return new Error(`${String(thrown)}\n\n${report}`, { cause: thrown });
  }
  // Runners print one or the other, and Jest prints its matcher's own.
  if (typeof stack === "string") {
    const found = message !== "" && stack.includes(message);
    error.stack = found ? stack.replace(message, () => whole) : `${whole}\n${stack}`;
  }
  const { matcherResult } = error as { matcherResult?: { message?: unknown } };
  if (typeof matcherResult?.message === "string") matcherResult.message = whole;
  return error;
}

/** @internal */
export class Race {
  readonly #fork: Fork;
  readonly #db: Database;
  readonly #timeoutMs: number;
  #over = false;
  #wake: (() => void) | undefined;
  // The present run.
  #requests: Held[] = [];
  #ended: boolean[] = [];
  #running: number | undefined; // Nothing during the check.
  #failure: { number: number; thrown: unknown } | undefined;

  private constructor(fork: Fork, db: Database, timeoutMs: number) {
    this.#fork = fork;
    this.#db = db;
    this.#timeoutMs = timeoutMs;
  }

  static async search(
    source: Fork,
    open: (fork: Fork) => Database,
    given: (RaceFunction | RaceOptions)[],
  ): Promise<RaceResult> {
    const last = given.at(-1);
    const hasOptions = typeof last === "object" && last !== null && !("then" in last);
    const { check, timeoutMs = 4000, ...options }: RaceOptions = hasOptions ? last : {};
    const functions = (hasOptions ? given.slice(0, -1) : given) as RaceFunction[];
    if (Array.isArray(last) || [...functions, check ?? open].some((f) => typeof f !== "function")) {
      throw new TypeError("dynaloop: interleave() takes functions, not yet called, then options");
    }
    if ([...functions, check].some(types.isGeneratorFunction)) {
      throw new TypeError(
        "dynaloop: interleave() takes no generator, since a call would not run it",
      );
    }
    if (!(timeoutMs > 0)) throw new TypeError("dynaloop: timeoutMs must be a positive number");

    const fork = source.fork();
    try {
      const names = functions.map(({ name }) => name);
      fork.control("POST", "race", { ...options, from: source.name, functions: names });
      const race = new Race(fork, open(fork), Math.min(timeoutMs, 2 ** 31 - 1));
      source.race = fork.race = race;
      const leave = (): void => {
        if (source.race === race) source.race = undefined;
      };
      source.whenTestEnds(() => {
        leave();
        fork.close("this interleave() has outlived its test. Await it.");
      });
      try {
        return await race.#search(functions, check);
      } catch (error) {
        // A function that hangs may be waiting for one that threw.
        const first = race.#failure?.thrown;
        if (types.isNativeError(error) && first !== undefined && first !== error) {
          error.cause ??= first;
        }
        throw error;
      } finally {
        await race.#stop();
        leave();
      }
    } finally {
      fork.close("this database is closed: its interleave has ended.");
    }
  }

  /** Waits for this request's turn. `send` takes the name of the database to send it to. */
  async call(send: (database: string) => Reply): Promise<Reply> {
    const sender = this.#running;
    if (sender !== undefined && !this.#over) {
      await new Promise<void>((release) => {
        this.#requests.push({ sender, release });
        this.#wake?.();
      });
    }
    if (this.#over) throw new Error(OVER);
    return send(this.#fork.name);
  }

  async #search(functions: RaceFunction[], check: RaceFunction | undefined): Promise<RaceResult> {
    for (;;) {
      const hung = await this.#run(functions, check);
      const end = this.#fork.control<RunEnd>(
        "POST",
        "race-end",
        hung === undefined
          ? { failed: this.#failure?.number }
          : { hung, seconds: this.#timeoutMs / 1000 },
      );
      if (this.#failure) throw withReport(this.#failure.thrown, end.report);
      if (end.again) continue;
      if (!end.finished) console.warn(`dynaloop: ${end.report}`);
      return { runs: end.runs, finished: end.finished };
    }
  }

  /** Gives the number of the function that hangs, if one does. */
  async #run(functions: RaceFunction[], check?: RaceFunction): Promise<number | undefined> {
    this.#requests = [];
    this.#ended = [];
    for (const [number, work] of functions.entries()) {
      if (this.#fork.closed) break;
      this.#running = number;
      void this.#work(number, work);
      if (!(await this.#settle(number))) return number;
    }
    const concurrent = [...functions.keys()];
    for (let told = 0; ;) {
      const sent = this.#requests.slice(told).map(({ sender }) => sender);
      told = this.#requests.length;
      const { request } = this.#fork.control<{ request?: number }>("POST", "race-turn", {
        sent,
        concurrent,
      });
      if (request === undefined) break;
      const held = this.#requests[request] as Held;
      this.#running = held.sender;
      held.release?.();
      held.release = null;
      if (!(await this.#settle(held.sender))) return held.sender;
    }
    this.#running = undefined;
    if (!check || this.#failure) return undefined;
    void this.#work(functions.length, async (db) => {
      if ((await check(db)) === false) throw new Error("dynaloop: the check returned false.");
    });
    return (await this.#settle(functions.length)) ? undefined : functions.length;
  }

  async #work(number: number, work: RaceFunction): Promise<void> {
    try {
      await work(this.#db);
    } catch (thrown) {
      if (!this.#over) this.#failure ??= { number, thrown };
    }
    this.#ended[number] = true;
    this.#wake?.();
  }

  /** Waits until the function has ended, or can do no more without a reply. False if it hangs. */
  async #settle(number: number): Promise<boolean> {
    for (;;) {
      await this.#quiet();
      const waits = this.#requests.some(({ sender, release }) => sender === number && release);
      if (waits || this.#ended[number]) return true;
      const woken = await new Promise<boolean>((resolve) => {
        const timer = setTimeout(() => resolve(false), this.#timeoutMs);
        this.#wake = () => {
          clearTimeout(timer);
          resolve(true);
        };
      });
      this.#wake = undefined;
      if (!woken) return false;
    }
  }

  /** A request takes one turn of the event loop to come here, after the promises that led to it. */
  async #quiet(): Promise<void> {
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  }

  /** Refuses the requests that wait, and gives their functions a moment to end. */
  async #stop(): Promise<void> {
    this.#over = true;
    for (const { release } of this.#requests) release?.();
    await this.#quiet();
  }
}
