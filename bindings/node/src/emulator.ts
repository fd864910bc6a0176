import { fileURLToPath } from "node:url";

import type { Option } from "./addon.js";
import { Database } from "./database.js";
import { Engine } from "./engine.js";

/** A path, relative to the working directory, or a file: URL. */
export type Path = string | URL;

export interface Options {
  /** Templates, table definitions and items, as files or folders. Every database starts from them. */
  load?: Path | readonly Path[];
  /** Values for the templates' parameters. */
  parameters?: Readonly<Record<string, string>>;
  /** The region of clients and of `env`, which appears in ARNs. The default is us-east-1. */
  region?: string;
  /** The folder that stands for S3 in exports and imports. */
  s3Dir?: Path;
}

/** @internal Catches a bare path, which destructuring would read as no options or as strange ones. */
export function requireOptions<T extends Options>(options: T): T {
  if (typeof options !== "object" || Array.isArray(options) || "href" in options) {
    throw new TypeError('dynaloop: expected options, such as { load: "template.yaml" }');
  }
  return options;
}

function pathOption(name: string, path: Path): Option {
  return { name, value: typeof path === "string" ? path : fileURLToPath(path) };
}

/** Holds what was loaded, and hands out private copies of it. */
export class Emulator {
  readonly #engine: Engine;
  readonly #region: string;

  /** Reads the files. A bad one throws, with its name, line and cause. */
  constructor(options: Options = {}) {
    const {
      load = [],
      parameters = {},
      s3Dir,
      region = "us-east-1",
      ...others
    } = requireOptions(options);
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) {
      throw new TypeError(
        `dynaloop: unknown option "${unknown}"; expected load, parameters, region or s3Dir`,
      );
    }
    this.#region = region;
    this.#engine = new Engine([
      ...[load].flat().map((path) => pathOption("load", path)),
      ...Object.entries(parameters).map((pair) => ({ name: "parameter", value: pair.join("=") })),
      ...(s3Dir === undefined ? [] : [pathOption("s3-dir", s3Dir)]),
    ]);
  }

  /** A private copy of what was loaded. Its cost does not depend on how much that is. */
  newDatabase(): Database {
    return new Database(this.#engine, this.#region);
  }

  /** Drops every database, and stops the listener and its threads. A second call does nothing. */
  close(): void {
    this.#engine.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}
