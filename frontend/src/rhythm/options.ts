import type { Assigned } from "../feedback/assigned";

export const TASKS = ["read", "echo"] as const;
export const WAYS = ["any", "tap", "sound"] as const;

interface Options {
  task: (typeof TASKS)[number];
  by: (typeof WAYS)[number];
  click: boolean;
}

/** With the server's defaults, which a new draft lacks. */
export function optionsOf({ options }: Pick<Assigned, "options">): Options {
  return { task: "read", by: "any", click: true, ...options };
}
