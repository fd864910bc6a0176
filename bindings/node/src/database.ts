import { DynamoDBClient } from "@aws-sdk/client-dynamodb";

import type { Engine } from "./engine.js";
import type { FaultRule, Faults } from "./faults.js";
import { RequestHandler } from "./request-handler.js";
import type { LoggedRequest } from "./request-log.js";

/** Settings for the constructor of a DynamoDBClient or a DynamoDBStreamsClient. */
export interface ClientConfig {
  endpoint: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string };
  requestHandler: RequestHandler;
}

/** The variables that point any AWS SDK, or the AWS CLI, at a database. */
export type Environment = Record<
  | "AWS_ACCESS_KEY_ID"
  | "AWS_DEFAULT_REGION"
  | "AWS_EC2_METADATA_DISABLED"
  | "AWS_ENDPOINT_URL_DYNAMODB"
  | "AWS_ENDPOINT_URL_DYNAMODB_STREAMS"
  | "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"
  | "AWS_REGION"
  | "AWS_SECRET_ACCESS_KEY",
  string
>;

const DUMMY_KEY = "dynaloop";

// The keys of the members that only the fixtures use. The package does not export them.
/** @internal */
export const checkpoint = Symbol("checkpoint");
/** @internal */
export const isClosed = Symbol("isClosed");

/** A private database. Nothing done to it shows in any other. */
export class Database {
  readonly #name: string;
  readonly #region: string;
  #engine: Engine | undefined;
  #client: DynamoDBClient | undefined;
  #checkpointFaults: Faults = {};

  /** @internal */
  constructor(engine: Engine, region: string, from?: string) {
    this.#name = engine.fork(from);
    this.#engine = engine;
    this.#region = region;
  }

  /** A client that uses no socket. `DynamoDBDocumentClient.from(db.client)` works as usual. */
  get client(): DynamoDBClient {
    return (this.#client ??= new DynamoDBClient(this.config));
  }

  /** What a client of your own needs to use no socket: `new DynamoDBStreamsClient(db.config)`. */
  get config(): ClientConfig {
    return {
      // Never looked up. The SDK needs some endpoint, and one that cannot exist cannot be AWS.
      endpoint: "http://dynaloop.invalid",
      region: this.#region,
      credentials: { accessKeyId: DUMMY_KEY, secretAccessKey: DUMMY_KEY },
      requestHandler: new RequestHandler((...call) => this.#open().call(this.#name, ...call)),
    };
  }

  /** Its endpoint on loopback. The first use starts the emulator's listener. */
  get url(): string {
    return `${this.#open().listen()}/db/${this.#name}`;
  }

  /** For a child process, or for code that makes its own client. */
  get env(): Environment {
    const { url } = this;
    return {
      AWS_ACCESS_KEY_ID: DUMMY_KEY,
      AWS_DEFAULT_REGION: this.#region,
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_ENDPOINT_URL_DYNAMODB: url,
      AWS_ENDPOINT_URL_DYNAMODB_STREAMS: url,
      AWS_IGNORE_CONFIGURED_ENDPOINT_URLS: "false",
      AWS_REGION: this.#region,
      AWS_SECRET_ACCESS_KEY: DUMMY_KEY,
    };
  }

  /** Its time, which expiry, streams, tokens and faults follow. Fake timers do not move it. */
  now(): Date {
    return new Date(Math.round(this.#control<{ now: number }>("POST", "clock").now * 1000));
  }

  /** Moves its time forward. Whatever falls due, such as an item's expiry, is done on return. */
  advanceClock(seconds: number): void {
    if (!Number.isFinite(seconds)) {
      throw new TypeError(`dynaloop: advanceClock() takes seconds, not ${String(seconds)}`);
    }
    this.#control("POST", "clock", { advanceSeconds: seconds });
  }

  /** Stops its time, so that only advanceClock() moves it. */
  freezeClock(): void {
    this.#control("POST", "clock", { frozen: true });
  }

  /** Lets its time run again from where it stands. */
  resumeClock(): void {
    this.#control("POST", "clock", { frozen: false });
  }

  /** Replaces the faults; `{}` clears them. A misspelt name throws, with the nearest valid one. */
  setFaults(faults: Faults): void {
    this.#control("PUT", "faults", faults);
  }

  /** How often each rule has fired, in the order of `rules`. */
  firedCounts(): number[] {
    return this.#faults().rules?.map((rule) => rule.fired) ?? [];
  }

  /** The latest requests with their explanations, oldest first. */
  requests(): LoggedRequest[] {
    return this.#control<{ requests: LoggedRequest[] }>("GET", "requests").requests;
  }

  /** A private copy as it is now, without the faults. It lasts until it or the emulator is closed. */
  fork(): Database {
    return new Database(this.#open(), this.#region, this.#name);
  }

  /** Returns to how the database started, clock and faults included. */
  reset(): void {
    this.#control("POST", "reset");
    this.setFaults(this.#checkpointFaults);
  }

  /** Drops the database. A second call does nothing. */
  close(): void {
    if (!this[isClosed]) this.#open().drop(this.#name);
    this.#engine = undefined;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** @internal */
  get [isClosed](): boolean {
    return this.#engine?.closed ?? true;
  }

  /** @internal Makes the present the state that reset() returns to, with an empty request log. */
  [checkpoint](): void {
    const engine = this.#open();
    const { rules, ...settings } = this.#faults();
    const present = engine.fork(this.#name);
    engine.replace(this.#name, present);
    engine.drop(present);
    // A fork leaves its source's faults behind.
    const unfired = rules?.map((rule) => ({ ...rule, fired: undefined }));
    this.#checkpointFaults = { ...settings, rules: unfired };
    this.setFaults(this.#checkpointFaults);
  }

  #faults(): Omit<Faults, "rules"> & { rules?: (FaultRule & { fired: number })[] } {
    return this.#control("GET", "faults");
  }

  #open(): Engine {
    if (this.#engine) return this.#engine;
    throw new Error("dynaloop: the database is closed. Did a request outlive its test?");
  }

  #control<Answer = void>(method: string, route: string, document?: object): Answer {
    return this.#open().control(method, `/${this.#name}/${route}`, document);
  }
}
