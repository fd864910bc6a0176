import { type Database, isClosed } from "./database.js";

/** One entry of a database's request log. */
export interface LoggedRequest {
  operation: string;
  table: string | null;
  /** The error's type, or null after a success. */
  error: string | null;
  message: string | null;
  /** Why the request failed or found nothing, where the data can tell. */
  explanation: string | null;
  /** The request's JSON, or a string with its start if it was long. */
  request: unknown;
}

const REPORTED_REQUESTS = 20;

function describe({ operation, table, error, message, explanation }: LoggedRequest): string {
  let line = `  ${operation}`;
  if (table) line += ` ${table}`;
  if (error) line += ` -> ${error}: ${message ?? ""}`;
  return [line, ...(explanation?.split("\n") ?? [])].join("\n    ");
}

/** @internal The text that joins a failed test's report, if the test made any request. */
export function failureReport(db: Database): string | undefined {
  const requests = db[isClosed] ? [] : db.requests();
  if (requests.length === 0) return undefined;
  return ["dynaloop: last requests", ...requests.slice(-REPORTED_REQUESTS).map(describe)].join(
    "\n",
  );
}
