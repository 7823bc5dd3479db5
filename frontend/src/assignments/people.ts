import type { Schemas } from "../api/types";

export type Person = Schemas["Person"];

/** With the number, since two students may have one name. */
export const labelOf = ({ name, username }: Pick<Person, "name" | "username">) =>
  name ? `${name} (${username})` : username;
