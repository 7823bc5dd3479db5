import { Wand } from "lucide-react";
import { lazy } from "react";
import type { Traits } from "../assignments/kinds";

export const conducting: Traits = {
  unrecorded: true,
  fullScore: true,
  takes: "answer",
  begin: { label: (t) => t("conducting.begin"), Icon: Wand },
  Options: lazy(() => import("./SubdivisionField")),
  Learn: lazy(() => import("./Briefing")),
  Studio: lazy(() => import("./ConductingStudio")),
  Findings: lazy(() => import("./TempoCurve")),
};
