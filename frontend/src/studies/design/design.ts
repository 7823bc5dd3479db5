/** What the design form holds, and how it becomes a request. */

import type { Schemas } from "../../api/types";
import { newDraft, termsOf, type Draft } from "../../assignments/form/draft";
import type { Study } from "../studies";

type Request = Schemas["StudyDesignRequest"];
export type ArmDraft = Required<Schemas["ArmRequest"]>;

export interface Design extends Required<Omit<Request, "arms" | "test">> {
  arms: ArmDraft[];
}

export interface DesignFields {
  design: Design;
  change: (changes: Partial<Design>) => void;
}

export function newArm(name: string, hasFeedback: boolean): ArmDraft {
  return { name, feedback_shown: hasFeedback, classrooms: [], groups: [] };
}

export function newDesign(arms: ArmDraft[]): Design {
  return {
    title: "",
    information: "",
    subject: "singing",
    minors: false,
    scheme: "student",
    outcome: "score",
    indicator: "",
    effect_size: 0.5,
    classrooms: [],
    arms,
  };
}

export function designOf(study: Study): Design {
  return {
    ...study,
    classrooms: study.classrooms.map(({ id }) => id),
    arms: study.arms.map((arm) => ({ classrooms: [], groups: [], ...arm })),
  };
}

/** A test belongs to no one class. */
export const testOf = (study?: Study): Draft => ({ ...newDraft(0), ...study?.test });

/** The design as far as its test allows it. What was chosen returns if the test changes back. */
export function feasible(design: Design, test?: Schemas["KindOutcomes"]): Design {
  let { outcome, scheme, subject } = design;
  if (test && outcome !== "imported") {
    subject = test.subject ?? subject;
    if (!test.automatic) outcome = "mark";
    if (outcome === "mark" && !test.markable) outcome = "score";
    if (outcome === "indicator" && !test.indicators.includes(design.indicator)) outcome = "score";
  }
  if (outcome === "mark" && scheme === "blocked") scheme = "student";
  const arms = design.arms.map((arm) =>
    scheme === "existing" ? arm : newArm(arm.name, arm.feedback_shown),
  );
  return { ...design, outcome, scheme, subject, arms };
}

export function requestOf(design: Design, test: Draft): Request {
  return { ...design, test: design.outcome === "imported" ? null : termsOf(test) };
}
