import { Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../app/Loaded";
import type { Homework } from "../../homework/standing";
import { useExplain } from "../../i18n/explain";
import { useQuiz, useQuizWords } from "./quiz";
import { TrackSound } from "./TrackSound";

export function QuizLearning({ homework }: { homework: Homework }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const words = useQuizWords();
  const query = useQuiz(homework.id);
  return (
    <Loaded query={query}>
      {(quiz) => (
        <Stack gap="sm">
          <TrackSound quiz={quiz} />
          <Text>
            {t("danceExercise.quiz.listenFor", {
              questions: quiz.questions.map(words.question).join(" · "),
            })}
          </Text>
          <Text size="sm" c="dimmed">
            {homework.obstacle ? explain(homework.obstacle) : t("danceExercise.quiz.rules")}
          </Text>
        </Stack>
      )}
    </Loaded>
  );
}
