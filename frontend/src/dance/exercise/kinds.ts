import { Ear, Video } from "lucide-react";
import { lazy } from "react";
import type { Traits } from "../../assignments/kinds";

const parts = () => import("./parts");
const CRITERIA = ["sequence", "timing", "technique", "expression"] as const;
const Facts = lazy(async () => ({ default: (await parts()).TrackFacts }));

export const listening: Traits = {
  piece: "none",
  unrecorded: true,
  unpractised: true,
  takes: "answer",
  begin: { label: (t) => t("danceExercise.quiz.begin"), Icon: Ear },
  Options: lazy(async () => ({ default: (await parts()).ListeningFields })),
  Facts,
  Learn: lazy(async () => ({ default: (await parts()).QuizLearning })),
  Studio: lazy(async () => ({ default: (await parts()).QuizStudio })),
  Findings: lazy(async () => ({ default: (await parts()).Comparison })),
};

export const dance: Traits = {
  piece: "none",
  byRubric: true,
  takes: "film",
  criteria: (t) => CRITERIA.map((name) => t(`danceExercise.criteria.${name}`)),
  watched: ["musicality", "bearing"],
  begin: { label: (t) => t("danceExercise.film.begin"), Icon: Video },
  Options: lazy(async () => ({ default: (await parts()).TrackField })),
  Facts,
  Learn: lazy(async () => ({ default: (await parts()).DanceLearning })),
  Studio: lazy(async () => ({ default: (await parts()).FilmStudio })),
};
