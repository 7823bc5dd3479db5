import { Drum } from "lucide-react";
import { lazy } from "react";
import type { Traits } from "../assignments/kinds";
import { optionsOf } from "./options";
import { Facts, Findings, Learn } from "./Terms";

export const rhythm: Traits = {
  Options: lazy(() => import("./RhythmFields")),
  Studio: lazy(() => import("./RhythmStudio")),
  instrument: "percussion",
  takes: "answer",
  begin: { label: (t) => t("rhythm.begin"), Icon: Drum },
  byEar: (assignment) => optionsOf(assignment).task === "echo",
  Facts,
  Learn,
  Findings,
};
