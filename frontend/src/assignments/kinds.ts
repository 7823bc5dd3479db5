/** How the kinds of exercise differ on the pages. The pages ask here, and name no instrument. */

import type { TFunction } from "i18next";
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Schemas } from "../api/types";
import { choir } from "../choir/kind";
import { conducting } from "../conducting/kind";
import { dance, listening } from "../dance/exercise/kinds";
import type { Assigned } from "../feedback/assigned";
import type { Take } from "../feedback/takes";
import type { Assessment } from "../feedback/verdicts";
import type { WatchedName } from "../feedback/Watched";
import { guzheng } from "../guzheng/exercise/kind";
import type { Homework } from "../homework/standing";
import type { StudioProps } from "../homework/Studio";
import type { Player } from "../player/Player";
import { rhythm } from "../rhythm/kind";
import type { Assignment } from "./assignments";
import type { Fields } from "./form/draft";

export type Kind = Schemas["Assignment"]["kind"];

/** Every homework page loads this table, so a large component is given as `lazy(...)`. */
export interface Traits {
  /** Whether it is set from a piece in the library. By default it must be. */
  piece?: "optional" | "none";
  /** The teacher alone judges it, so a new one starts with a rubric. */
  byRubric?: boolean;
  /** Of that rubric, where the usual ones do not fit. */
  criteria?: (t: TFunction) => string[];
  /** Every take is submitted as it is made. It has one attempt unless the teacher gives more. */
  unpractised?: boolean;
  /** It is answered on the page only, so no recording can be uploaded for it. */
  unrecorded?: boolean;
  /** A piece written for this instrument is set as this kind. */
  instrument?: string;
  /** Several notes sound at once: no line is picked out, no starting note given and no live pitch shown. */
  polyphonic?: boolean;
  /** The Learn tab keeps the notation back, but for a bar that a result sends the student to. */
  byEar?: (assignment: Assigned) => boolean;
  /** Each student gets a part of their own, so none is chosen or named for the assignment. */
  dealsParts?: boolean;
  /** The student reads every part, so none is chosen or named, and no single note is judged. */
  fullScore?: boolean;
  /** The indicators that the teacher marks by eye. */
  watched?: readonly WatchedName[];
  /** In the assignment form. */
  Options?: ComponentType<Fields>;
  /** On the teacher's page of the assignment. */
  Facts?: ComponentType<{ assignment: Assigned }>;
  /** There too, in place of the heat map. */
  Results?: ComponentType<{ assignment: Assignment }>;
  /** On the Learn tab, under the instructions. */
  Learn?: ComponentType<{ homework: Homework }>;
  /** In place of the recorder. It stands in a `StudioFrame`, and may give way to the `RecordingStudio`. */
  Studio?: ComponentType<StudioProps>;
  /** What its takes are called, where "recording" would be wrong. It is the `context` of the strings. */
  takes?: "answer" | "film";
  /** On the button that opens the studio. */
  begin?: { label: (t: TFunction) => string; Icon: LucideIcon };
  /** Above the music, on the recording page. */
  Preparation?: ComponentType<{ assignment: Assigned }>;
  /** Under the music, while it is listened to. */
  Diagram?: ComponentType<{ assignment: Assigned; version: number; player: Player }>;
  /** Under a take's score, for student and teacher. Its assessment may be pending or withheld. */
  Findings?: ComponentType<{ assignment: Assigned; take: Take }>;
  /** A watched indicator that needs work, with a way to work on it. */
  Weak?: ComponentType<{ assignment: Assigned; name: string; share: number }>;
  /** In place of the plain list. */
  Indicators?: ComponentType<{ assignment: Assigned; shares: Assessment["indicators"] }>;
}

export const KINDS: Record<Kind, Traits> = {
  singing: {},
  rhythm,
  choir,
  conducting,
  guzheng,
  listening,
  dance,
  rubric: { piece: "optional", byRubric: true },
};
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const kindFor = (instrument: string | undefined) =>
  KIND_NAMES.find((kind) => instrument && KINDS[kind].instrument === instrument);

/** Practice goes on when nothing more can be submitted, in a kind that has any. */
export const mayMakeTake = ({ kind, is_current, obstacle, no_part }: Homework) =>
  KINDS[kind].unpractised ? !obstacle : is_current && !no_part;

export const hasNoOnePart = (kind: Kind) => KINDS[kind].dealsParts || KINDS[kind].fullScore;

export const takeContext = ({ kind }: { kind: Kind }) => ({ context: KINDS[kind].takes });
