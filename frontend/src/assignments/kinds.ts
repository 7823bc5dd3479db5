/** How the kinds of exercise differ on the pages. The pages ask here, and name no instrument. */

import type { ComponentType } from "react";
import type { Schemas } from "../api/types";
import type { Assigned } from "../feedback/assigned";
import type { Assessment } from "../feedback/verdicts";
import type { WatchedName } from "../feedback/Watched";
import { guzheng } from "../guzheng/exercise/kind";
import type { Player } from "../player/Player";
import type { Fields } from "./form/draft";

export type Kind = Schemas["Assignment"]["kind"];

export interface Traits {
  /** The server's default. A kind with none is not assessed. */
  toleranceCents?: number;
  /** A piece written for this instrument is set as this kind. */
  instrument?: string;
  /** Several notes sound at once: no line is picked out, no starting note given and no live pitch shown. */
  polyphonic?: boolean;
  /** The indicators that the teacher marks by eye. */
  watched?: readonly WatchedName[];
  /** In the assignment form. */
  Options?: ComponentType<Fields>;
  /** Above the music, on the recording page. */
  Preparation?: ComponentType<{ assignment: Assigned }>;
  /** Under the music, while it is listened to. */
  Diagram?: ComponentType<{ assignment: Assigned; version: number; player: Player }>;
  /** Under a take's score and remarks. */
  Findings?: ComponentType<{ assignment: Assigned; assessment: Assessment }>;
  /** A watched indicator that needs work, with a way to work on it. */
  Weak?: ComponentType<{ assignment: Assigned; name: string; share: number }>;
  /** In place of the plain list. */
  Indicators?: ComponentType<{ assignment: Assigned; shares: Assessment["indicators"] }>;
}

export const KINDS: Record<Kind, Traits> = { singing: { toleranceCents: 60 }, guzheng, rubric: {} };
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** Work that the teacher alone marks stays so, whatever its piece. */
export function kindFor(instrument: string | undefined, chosen: Kind): Kind {
  if (!KINDS[chosen].toleranceCents) return chosen;
  return KIND_NAMES.find((kind) => instrument && KINDS[kind].instrument === instrument) ?? chosen;
}
