// Runs Lambda handlers on the invocations that the engine gives out.

/** The members of Lambda's CreateEventSourceMapping, and the table whose stream is read. */
export interface TriggerSettings {
  /** Its name or logical id. Without it, the other settings replace those of the template. */
  table?: string;
  Enabled?: boolean;
  StartingPosition?: "TRIM_HORIZON" | "LATEST";
  BatchSize?: number;
  MaximumBatchingWindowInSeconds?: number;
  TumblingWindowInSeconds?: number;
  ParallelizationFactor?: number;
  FilterCriteria?: { Filters: { Pattern: string }[] };
  FunctionResponseTypes?: "ReportBatchItemFailures"[];
  BisectBatchOnFunctionError?: boolean;
  MaximumRetryAttempts?: number;
  MaximumRecordAgeInSeconds?: number;
  DestinationConfig?: { OnFailure?: { Destination?: string } };
}

export interface DrainOptions {
  /** Gives each batch that succeeds a second time, as Lambda may. */
  redeliver?: boolean;
  /** Treats a handler's error as Lambda does, where drain() would otherwise reject with it. */
  retry?: boolean;
  /** Holds the requests made while a handler runs to its function's role. */
  asRole?: boolean;
}

/** What a function's trigger has done. */
export interface TriggerStatus {
  invocations: number;
  /** How many records pass the filter and are not yet done. */
  waiting: number;
  /** How many records the filter has dropped. */
  filtered: number;
  /** The records that Lambda gave up on, for their retries or their age. */
  discarded: Record<string, unknown>[];
  /** The messages that an on-failure destination would have got. */
  failures: Record<string, unknown>[];
  /** Why the filter dropped the last records, and what holds the others up. */
  explanation: string;
}

/**
 * A Lambda handler, asynchronous or with a callback. Its parameters are `any`, so that it may have
 * the types of `@types/aws-lambda` or none.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Handler = (event: any, context: any, callback: any) => unknown;

interface Step {
  event?: string;
  context: { memoryLimitInMB: number; timeoutSeconds: number };
  count: { function: string };
}

/** Resolves to the handler's response, as JSON would carry it. */
async function invoke(handler: Handler, event: string, step: Step): Promise<unknown> {
  const { timeoutSeconds, memoryLimitInMB, ...names } = step.context;
  const deadline = Date.now() + timeoutSeconds * 1000;
  const context = {
    ...names,
    memoryLimitInMB: String(memoryLimitInMB),
    callbackWaitsForEmptyEventLoop: true,
    getRemainingTimeInMillis: () => Math.max(0, deadline - Date.now()),
  };
  const response = await new Promise((resolve, reject) => {
    const callback = (error?: Error | null, value?: unknown): void => {
      if (error === undefined || error === null) resolve(value);
      else reject(error);
    };
    const returned = handler(JSON.parse(event), context, callback);
    if (typeof (returned as PromiseLike<unknown> | undefined)?.then === "function") {
      (returned as PromiseLike<unknown>).then(resolve, reject);
    } else if (handler.length < 3) {
      resolve(undefined); // Lambda ignores what a handler returns, unless it is a promise.
    }
  });
  return JSON.parse(JSON.stringify(response ?? null));
}

/** @internal Those of one database, by function. */
export class Handlers {
  readonly byFunction: Map<string, Handler>;
  #draining = false;

  constructor(inherited?: Handlers) {
    this.byFunction = new Map(inherited?.byFunction);
  }

  async drain(
    route: (method: string, request?: object) => Step,
    options: DrainOptions,
  ): Promise<number> {
    if (this.#draining) {
      throw new Error("dynaloop: this database is already being drained. Await drain().");
    }
    const { redeliver, asRole, retry, ...others } = options;
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) {
      throw new TypeError(
        `dynaloop: unknown option "${unknown}"; expected redeliver, retry or asRole`,
      );
    }
    this.#draining = true;
    try {
      let reply = {};
      for (let invocations = 0; ; invocations++) {
        const functions = [...this.byFunction.keys()];
        const step = route("POST", { functions, redeliver, asRole, ...reply });
        const handler = step.event && this.byFunction.get(step.count.function);
        if (!step.event || !handler) return invocations;
        try {
          reply = { count: step.count, response: await invoke(handler, step.event, step) };
        } catch (error) {
          if (!retry) throw error;
          // By way of bytes, since the engine refuses half of a surrogate pair.
          reply = { count: step.count, error: Buffer.from(String(error)).toString() };
        }
      }
    } finally {
      this.#draining = false;
      if (asRole) route("DELETE");
    }
  }
}
