import { checkpoint, type Database } from "./database.js";
import { Emulator, type Options, requireOptions } from "./emulator.js";
import { failureReport } from "./request-log.js";

export interface UseDatabaseOptions extends Options {
  /** Puts `db.env` in `process.env` until the suite ends, for code that makes its own client. */
  env?: boolean;
}

/**
 * @internal What useDatabase() does under every runner: one database, and so one URL and one client,
 * in which whatever a test does is undone when it ends.
 */
export class Suite {
  readonly db: Database;
  readonly #emulator: Emulator;
  readonly #outerEnvironment = new Map<string, string | undefined>();

  constructor(options: UseDatabaseOptions = {}) {
    const { env = false, ...emulatorOptions } = requireOptions(options);
    this.#emulator = new Emulator(emulatorOptions);
    this.db = this.#emulator.newDatabase();
    for (const [name, value] of Object.entries(env ? this.db.env : {})) {
      this.#outerEnvironment.set(name, process.env[name]);
      process.env[name] = value;
    }
  }

  startTest(): void {
    this.db[checkpoint]();
  }

  /** Returns the text for the report of a test that failed. */
  endTest(failed: boolean): string | undefined {
    const report = failed ? failureReport(this.db) : undefined;
    this.db.reset();
    return report;
  }

  close(): void {
    for (const [name, value] of this.#outerEnvironment) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
    this.#emulator.close();
  }
}
