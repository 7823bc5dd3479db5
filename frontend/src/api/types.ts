/** Short names for the generated types that several features share. */

import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Notice = Schemas["Notice"];
export type Limits = Schemas["Limits"];
export type User = Schemas["User"];
export type Role = User["role"];
export type Job = Schemas["Job"];
export type Note = Schemas["MelodyNote"];
export type Bar = Schemas["MelodyBar"];
export type Melody = Schemas["MelodyView"];
export type Piece = Schemas["Piece"];
