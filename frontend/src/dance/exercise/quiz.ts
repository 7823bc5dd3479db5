import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import type { Schemas } from "../../api/types";
import type { Assigned } from "../../feedback/assigned";
import { metreLabel } from "../naming";
import type dance from "../strings/en";
import { useNameOf } from "../vocabularies/vocabularies";
import type strings from "./strings/en";

export type Quiz = Schemas["Quiz"];
export type Question = Schemas["ListeningQuestion"];
export type Key = Schemas["AnswerKey"];
export type QuizAnswer = { choices: Record<string, string>; boundaries_s: number[] };

export const SECTIONS = "sections";
export const NO_ANSWER: QuizAnswer = { choices: {}, boundaries_s: [] };

export const optionsOf = ({ options }: Pick<Assigned, "options">) =>
  options as { track?: string; questions?: string[] };

/** Of a student's answer or of the key. */
export const answers = (given: QuizAnswer, { id }: Question) =>
  id === SECTIONS ? given.boundaries_s.length > 0 : id in given.choices;

/** Filed under its homework, since handing in may bring the key. */
export function useQuiz(assignment: number) {
  return useQuery({
    queryKey: ["homework", assignment, "quiz"],
    queryFn: () =>
      bodyOf(api.GET("/api/listening/{assignment}", { params: { path: { assignment } } })),
  });
}

/** For teachers: all that could be asked, and the answers that are confirmed. */
export function useTrackQuestions(track: string) {
  return useQuery({
    queryKey: ["track-questions", track],
    queryFn: () =>
      bodyOf(api.GET("/api/tracks/{track}/questions", { params: { path: { track } } })),
  });
}

export function useQuizWords() {
  const { t } = useTranslation();
  const nameOf = useNameOf();
  const named = ({ name = "", name_zh = "" }) => nameOf({ name, name_zh });
  return {
    question: (question: Question) =>
      named(question) ||
      t(`danceExercise.questions.${question.id as keyof typeof strings.questions}`),
    choice({ id, choices }: Question, value: string): string {
      if (id === "metre") return metreLabel(Number(value));
      if (id === "emotion") return t(`dance.emotions.${value as keyof typeof dance.emotions}`);
      if (id === "mode" || id === "tonality")
        return t(`danceExercise.modes.${value as keyof typeof strings.modes}`);
      return named(choices.find((choice) => choice.value === value) ?? { name: "?" });
    },
  };
}
