/** Sending a file in chunks, so that a dropped network or a reload costs one chunk at most. */

import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { persist, type Persistence } from "./persist";

export interface Uploaded {
  recording: Schemas["Recording"];
  lesson: Schemas["Recording"];
  document: Schemas["Document"];
}
export type Purpose = keyof Uploaded;

export interface UploadOptions<For extends Purpose> extends Persistence {
  /** From `newId`. The same id carries on where it stopped, and becomes the id of the result. */
  id: string;
  purpose: For;
  onProgress?: (sentBytes: number, totalBytes: number) => void;
}

/** The server's bounds on a chunk. */
const MIN_CHUNK_BYTES = 2 ** 17;
const MAX_CHUNK_BYTES = 2 ** 23;
/** Two minutes as the recorder writes them, which therefore go in a single request. */
const FIRST_CHUNK_BYTES = 2 ** 21;
/** Chunks are sized to take this long: progress moves often, and little time goes on round trips. */
const CHUNK_MS = 2000;
/** A connection that dies silently never fails. The last request also waits for the chunks to be joined. */
const STALLED_MS = 90_000;
const MAX_NAME_LENGTH = 255;

/** Settles when the server has the file or refuses it, or `signal` aborts. It outwaits any lack of network. */
export async function uploadFile<For extends Purpose>(
  file: Blob,
  { id, purpose, onProgress, ...persistence }: UploadOptions<For>,
): Promise<Uploaded[For]> {
  const name = [...((file instanceof File && file.name.trim()) || purpose)];
  const declared = { purpose, name: name.slice(-MAX_NAME_LENGTH).join(""), size_bytes: file.size };
  let chunkBytes = FIRST_CHUNK_BYTES;
  // Until the server has said where a larger file stands, an empty chunk asks.
  let offset = file.size <= chunkBytes ? 0 : null;

  async function sendNext() {
    const start = offset ?? 0;
    // Read first: a file that was deleted or changed would otherwise pass for a network failure, for ever.
    const bytes = await file.slice(start, offset === null ? 0 : start + chunkBytes).arrayBuffer();
    const startedMs = performance.now();
    const signals = [AbortSignal.timeout(STALLED_MS), persistence.signal ?? []].flat();
    try {
      const receipt = await bodyOf(
        api.PUT("/api/uploads/{id}", {
          params: { path: { id }, query: { ...declared, offset: start } },
          headers: { "Content-Type": "application/octet-stream" },
          bodySerializer: () => bytes,
          body: file,
          signal: firstOf(signals),
        }),
      );
      const elapsedMs = performance.now() - startedMs;
      if (bytes.byteLength) chunkBytes = bounded((bytes.byteLength * CHUNK_MS) / elapsedMs);
      offset = receipt.received_bytes;
      return (receipt.recording ?? receipt.document) as Uploaded[For] | null;
    } catch (error) {
      offset = null;
      chunkBytes = bounded(chunkBytes / 2);
      throw error;
    }
  }

  for (;;) {
    const uploaded = await persist(sendNext, persistence);
    onProgress?.(offset ?? file.size, file.size);
    if (uploaded) return uploaded;
  }
}

/** Frees the server of an unfinished upload. If the request is lost, the server clears it away in time. */
export function giveUpUpload(id: string): void {
  api.DELETE("/api/uploads/{id}", { params: { path: { id } } }).catch(() => undefined);
}

/** A UUID. `crypto.randomUUID` is missing over plain HTTP, where uploads must still work. */
export function newId(): string {
  const digit = (mask: number, bits = 0) =>
    ((crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) & mask) | bits;
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
    (place === "x" ? digit(0xf) : digit(0x3, 0x8)).toString(16),
  );
}

function bounded(bytes: number): number {
  return Math.round(Math.min(Math.max(bytes, MIN_CHUNK_BYTES), MAX_CHUNK_BYTES));
}

/** `AbortSignal.any`, which iPhones have only from iOS 17.4. */
function firstOf(signals: AbortSignal[]): AbortSignal {
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) first.abort();
    signal.addEventListener("abort", () => first.abort(), { signal: first.signal });
  }
  return first.signal;
}
