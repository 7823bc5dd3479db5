import { Group, Stack, Table, Text } from "@mantine/core";
import { Check, X } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../app/Loaded";
import type { Take } from "../../feedback/takes";
import type { PlayerHandle } from "../../media/RecordingPlayer";
import { Moments } from "./Moments";
import { SECTIONS, useQuiz, useQuizWords, type Question, type Quiz, type QuizAnswer } from "./quiz";
import { SectionLine } from "./SectionLine";
import { TrackSound } from "./TrackSound";

/** What was answered, beside the teacher's answers where the server gives them. */
export function Comparison({ take }: { take: Take }) {
  const { t } = useTranslation();
  const query = useQuiz(take.assignment);
  const answer = take.answer as QuizAnswer | null;
  if (!answer) return null;
  return (
    <Loaded query={query}>
      {(quiz) => (
        <Stack gap="sm">
          <Choices quiz={quiz} answer={answer} />
          <Sections quiz={quiz} answer={answer} />
          {!quiz.key && take.assessment && (
            <Text size="sm" c="dimmed">
              {t("danceExercise.comparison.later")}
            </Text>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

interface Props {
  quiz: Quiz;
  answer: QuizAnswer;
}

function Choices({ quiz: { questions, key }, answer }: Props) {
  const { t } = useTranslation();
  const words = useQuizWords();
  const asked = questions.filter(({ id }) => id !== SECTIONS);
  if (!asked.length) return null;

  function chosen(question: Question, by: QuizAnswer) {
    const value = by.choices[question.id];
    return question.choices.some((choice) => choice.value === value) && value
      ? words.choice(question, value)
      : "–";
  }

  return (
    <Table horizontalSpacing={4} fz="md">
      <Table.Thead fz="sm">
        <Table.Tr>
          <Table.Td />
          <Table.Th>{t("danceExercise.comparison.answered")}</Table.Th>
          {key && <Table.Th>{t("danceExercise.comparison.right")}</Table.Th>}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {asked.map((question) => (
          <Table.Tr key={question.id}>
            <Table.Th scope="row" fw={400} fz="sm">
              {words.question(question)}
            </Table.Th>
            <Table.Td>
              <Group gap={4} wrap="nowrap">
                {key && (
                  <Verdict isRight={key.choices[question.id] === answer.choices[question.id]} />
                )}
                {chosen(question, answer)}
              </Group>
            </Table.Td>
            {key && <Table.Td>{chosen(question, key)}</Table.Td>}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Verdict({ isRight }: { isRight: boolean }) {
  const { t } = useTranslation();
  const [Icon, color] = isRight ? [Check, "var(--accent)"] : [X, "var(--mantine-color-error)"];
  const label = t(
    isRight ? "danceExercise.comparison.isRight" : "danceExercise.comparison.isWrong",
  );
  return <Icon size={18} color={color} role="img" aria-label={label} />;
}

function Sections({ quiz, answer: { boundaries_s: tapsS } }: Props) {
  const { t } = useTranslation();
  const player = useRef<PlayerHandle>(null);
  const [nowS, setNowS] = useState(0);
  const { key, questions, recording } = quiz;
  return (
    <>
      <TrackSound quiz={quiz} ref={player} onTime={setNowS} />
      {questions.some(({ id }) => id === SECTIONS) && (
        <>
          <SectionLine
            durationS={recording?.duration_s ?? 1}
            tapsS={tapsS}
            nowS={nowS}
            right={key}
          />
          <Moments label={t("danceExercise.sections.marked")} timesS={tapsS} player={player} />
          {key && (
            <>
              <Moments
                label={t("danceExercise.sections.right")}
                timesS={key.boundaries_s}
                player={player}
              />
              <Text size="sm" c="dimmed">
                {t("danceExercise.sections.window", { seconds: String(key.window_s) })}
              </Text>
            </>
          )}
        </>
      )}
    </>
  );
}
