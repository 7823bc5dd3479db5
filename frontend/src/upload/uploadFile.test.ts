import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError, NetworkError } from "../api/problem";
import { queryClient, SESSION_KEY } from "../api/queryClient";
import { uploadFile } from "./uploadFile";

const PUT = vi.hoisted(() => vi.fn());
vi.mock(import("../api/client"), async (original) => ({ ...(await original()), api: { PUT } }));

const MB = 2 ** 20;
const options = { id: "take", purpose: "recording" } as const;
const fileOf = (bytes: number) => new File([new Uint8Array(bytes)], "take.webm");
let network: EventTarget;

/** A server that already has so many bytes. Gives the chunks that reach it, as [offset, length]. */
function serve(received: number) {
  const chunks: number[][] = [];
  PUT.mockImplementation(async (_, { params: { query }, bodySerializer }) => {
    const length = bodySerializer().byteLength;
    chunks.push([query.offset, length]);
    if (query.offset === received) received += length;
    const whole = received === query.size_bytes;
    return { data: { received_bytes: whole ? null : received, recording: whole ? {} : null } };
  });
  return chunks;
}

const reconnect = () => setTimeout(() => network.dispatchEvent(new Event("online")));

beforeEach(() => {
  network = new EventTarget();
  vi.stubGlobal("addEventListener", network.addEventListener.bind(network));
  vi.stubGlobal("removeEventListener", network.removeEventListener.bind(network));
  queryClient.setQueryData(SESSION_KEY, { user: { id: 1 } });
});
afterEach(() => void PUT.mockReset());

test("a small file takes one request", async () => {
  const chunks = serve(0);
  await uploadFile(fileOf(1000), options);
  expect(chunks).toEqual([[0, 1000]]);
});

test("a large file carries on from where the server stands, when the network returns", async () => {
  const chunks = serve(4 * MB);
  PUT.mockRejectedValueOnce(new NetworkError());
  const progress: number[] = [];
  await uploadFile(fileOf(5 * MB), {
    ...options,
    onProgress: (sentBytes) => progress.push(sentBytes),
    onTrouble: (problem) => problem && reconnect(),
  });
  expect(chunks.flat()).toEqual([0, 0, 4 * MB, MB]);
  expect(progress).toEqual([4 * MB, 5 * MB]);
});

test("a refusal is not repeated", async () => {
  PUT.mockRejectedValue(new ApiError(413, undefined));
  await expect(uploadFile(fileOf(1), options)).rejects.toMatchObject({ status: 413 });
  expect(PUT).toHaveBeenCalledOnce();
});

test("a waiting upload does not go up under the next person's login", async () => {
  PUT.mockRejectedValue(new NetworkError());
  function onTrouble() {
    queryClient.setQueryData(SESSION_KEY, { user: { id: 2 } });
    reconnect();
  }
  const upload = uploadFile(fileOf(1), { ...options, onTrouble });
  await expect(upload).rejects.toMatchObject({ status: 401 });
  expect(PUT).toHaveBeenCalledOnce();
});
