import type { Schemas } from "./types";

export type Refusal = Schemas["Failure"];

/** The server answered, and said no. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    /** Absent when the answer came from a proxy and not from MusEd. */
    readonly refusal: Refusal | undefined,
  ) {
    super(refusal?.message ?? `HTTP ${status}`);
  }
}

/** No answer came. */
export class NetworkError extends Error {}

/** Refused before the upload, which spares the wait. */
export class TooLargeError extends Error {
  constructor(
    readonly fileName: string,
    readonly limitBytes: number,
  ) {
    super(`${fileName} is larger than ${limitBytes} bytes`);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof ApiError && error.refusal?.code === code;
}

/** Whether the same request might succeed later. */
export function isPassing(error: unknown): boolean {
  return error instanceof NetworkError || (error instanceof ApiError && error.status >= 500);
}
