import type { Traits } from "../../assignments/kinds";
import { Findings, Preparation } from "./Advice";
import { DrillRow } from "./DrillRow";
import { GroupedIndicators } from "./GroupedIndicators";
import { GROUPS } from "./groups";
import { Strings } from "./Strings";
import { TuningField } from "./TuningField";

export const guzheng: Traits = {
  instrument: "guzheng",
  polyphonic: true,
  watched: GROUPS.hand,
  Options: TuningField,
  Preparation,
  Diagram: Strings,
  Findings,
  Weak: DrillRow,
  Indicators: GroupedIndicators,
};
