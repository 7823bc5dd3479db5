import createClient from "openapi-fetch";
import { loadAllStrings } from "../i18n/language";
import { ApiError, NetworkError, type Refusal } from "./problem";
import type { paths } from "./schema";

/** Every call either succeeds or throws an `ApiError` or a `NetworkError`. */
export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
    if (token) request.headers.set("X-CSRFToken", token);
  },
  async onResponse({ response }) {
    if (response.ok) return;
    const body: { error?: Refusal } = await response.json().catch(() => ({}));
    // Its translation is among them. Without them it is still shown, in English.
    if (body.error) await Promise.allSettled([loadAllStrings()]);
    throw new ApiError(response.status, body.error);
  },
  onError: ({ error }) => new NetworkError("No answer from the server", { cause: error }),
});

/** The body of an answer. */
export async function bodyOf<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** A `bodySerializer` for uploads. A list becomes a repeated field. */
export function multipart(
  body: Record<string, string | boolean | Blob | Blob[] | undefined>,
): FormData {
  const form = new FormData();
  for (const [name, value = []] of Object.entries(body)) {
    for (const item of [value].flat())
      form.append(name, item instanceof Blob ? item : String(item));
  }
  return form;
}
