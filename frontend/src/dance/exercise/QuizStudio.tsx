import { Button, Input, Paper, Stack, Text } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { Scissors } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { useUser } from "../../accounts/session";
import { ChipField } from "../../app/ChipField";
import { ConfirmDialog } from "../../app/Dialog";
import { Loaded } from "../../app/Loaded";
import { attemptsLeft, isPastDue } from "../../homework/standing";
import type { StudioProps } from "../../homework/Studio";
import { StudioFrame } from "../../homework/StudioFrame";
import type { PlayerHandle } from "../../media/RecordingPlayer";
import classes from "./Exercise.module.css";
import { Moments } from "./Moments";
import { answers, NO_ANSWER, SECTIONS, useQuiz, useQuizWords, type Quiz } from "./quiz";
import { SectionLine } from "./SectionLine";
import { TrackSound } from "./TrackSound";

/** A tap this near a mark moves it, so that a second hearing or a double tap costs nothing. */
const SAME_MARK_S = 1.5;

export function QuizStudio(props: StudioProps) {
  const query = useQuiz(props.homework.id);
  return (
    <StudioFrame homework={props.homework}>
      <Loaded query={query}>{(quiz) => <Sheet {...props} quiz={quiz} />}</Loaded>
    </StudioFrame>
  );
}

function Sheet({ homework, quiz, onAnswer }: StudioProps & { quiz: Quiz }) {
  const { t } = useTranslation();
  const words = useQuizWords();
  const player = useRef<PlayerHandle>(null);
  const [nowS, setNowS] = useState(0);
  const [isConfirming, setConfirming] = useState(false);
  // A phone reloads a tab that was left for a moment.
  const [answer, setAnswer, forget] = useSessionStorage({
    key: `mused-quiz/${useUser().id}/${homework.id}`,
    defaultValue: NO_ANSWER,
    getInitialValueInEffect: false,
  });
  const marksS = answer.boundaries_s;
  const mark = (timesS: number[]) =>
    setAnswer({ ...answer, boundaries_s: timesS.toSorted((a, b) => a - b) });

  function markNow() {
    const atS = Math.round(10 * (player.current?.timeS() ?? 0)) / 10;
    mark([...marksS.filter((other) => Math.abs(other - atS) > SAME_MARK_S), atS]);
  }

  const count = quiz.questions.filter((question) => !answers(answer, question)).length;
  const warnings = [
    count > 0 && t("danceExercise.quiz.unanswered", { count }),
    isPastDue(homework) && homework.work?.stage !== "again" && t("homework.submit.late"),
    t(attemptsLeft(homework) === 1 ? "homework.submit.lastAttempt" : "danceExercise.quiz.counts"),
  ];
  return (
    <>
      <TrackSound quiz={quiz} ref={player} onTime={(timeS) => setNowS(Math.round(4 * timeS) / 4)} />
      <Paper withBorder className={classes.sheet}>
        <Stack gap="lg">
          {quiz.questions.map((question) =>
            question.id === SECTIONS ? (
              <Input.Wrapper
                key={question.id}
                size="md"
                label={words.question(question)}
                labelElement="div"
                description={t("danceExercise.sections.advice")}
              >
                <Stack gap="xs" mt="xs">
                  <SectionLine
                    durationS={quiz.recording?.duration_s ?? 1}
                    tapsS={marksS}
                    nowS={nowS}
                  />
                  <Button
                    size="lg"
                    variant="light"
                    leftSection={<Scissors size={20} />}
                    disabled={nowS < SAME_MARK_S}
                    onClick={markNow}
                  >
                    {t("danceExercise.sections.mark")}
                  </Button>
                  <Moments
                    label={t("danceExercise.sections.marked")}
                    timesS={marksS}
                    player={player}
                    onRemove={(timeS) => mark(marksS.filter((other) => other !== timeS))}
                  />
                </Stack>
              </Input.Wrapper>
            ) : (
              <ChipField
                key={question.id}
                label={words.question(question)}
                choices={question.choices.map(({ value }) => value)}
                nameOf={(value) => words.choice(question, value)}
                value={answer.choices[question.id]}
                onChange={(value) =>
                  setAnswer({ ...answer, choices: { ...answer.choices, [question.id]: value } })
                }
              />
            ),
          )}
        </Stack>
      </Paper>
      <Button
        size="md"
        flex="none"
        disabled={!quiz.questions.length}
        onClick={() => setConfirming(true)}
      >
        {t("danceExercise.quiz.handIn")}
      </Button>
      {isConfirming && (
        <ConfirmDialog
          title={t("danceExercise.quiz.confirm")}
          confirmLabel={t("homework.submit.confirm")}
          onConfirm={async () => {
            onAnswer(answer);
            forget();
          }}
          onClose={() => setConfirming(false)}
        >
          <Text>{warnings.filter(Boolean).join(" ")}</Text>
        </ConfirmDialog>
      )}
    </>
  );
}
