import type { Traits } from "../../assignments/kinds";
import { Findings, Preparation } from "./Advice";
import { DrillRow } from "./DrillRow";
import { GroupedIndicators } from "./GroupedIndicators";
import { GROUPS } from "./groups";
import { TuningField } from "./TuningField";

export const guzheng: Traits = {
  toleranceCents: 50,
  instrument: "guzheng",
  polyphonic: true,
  watched: GROUPS.hand,
  Options: TuningField,
  Preparation,
  Findings,
  Weak: DrillRow,
  Indicators: GroupedIndicators,
};
