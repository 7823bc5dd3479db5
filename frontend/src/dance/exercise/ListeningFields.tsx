import { Button, Checkbox, Input, Stack, Text } from "@mantine/core";
import { ExternalLink } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../../app/Loaded";
import type { Fields } from "../../assignments/form/draft";
import { formatClock } from "../../i18n/format";
import { answers, optionsOf, SECTIONS, useQuizWords, useTrackQuestions } from "./quiz";
import type { Key, Question } from "./quiz";
import { TrackField } from "./TrackField";

export function ListeningFields(fields: Fields) {
  const { track } = optionsOf(fields.draft);
  return (
    <>
      <TrackField {...fields} />
      {track && <Questions {...fields} track={track} />}
    </>
  );
}

function Questions({ draft, change, track }: Fields & { track: string }) {
  const { t } = useTranslation();
  const words = useQuizWords();
  const query = useTrackQuestions(track);
  const { questions: asked = [] } = optionsOf(draft);

  function ask({ id }: Question, wanted: boolean) {
    const questions = wanted ? [...asked, id] : asked.filter((other) => other !== id);
    change({ options: { track, questions } });
  }

  function rightAnswer(key: Key, question: Question): string {
    if (!answers(key, question)) return t("danceExercise.form.unconfirmed");
    if (question.id === SECTIONS) return key.boundaries_s.map(formatClock).join(" · ");
    return words.choice(question, key.choices[question.id] ?? "");
  }

  return (
    <Loaded query={query}>
      {({ questions, key }) => {
        if (!key) return null;
        const offered = questions.filter((each) => answers(key, each) || asked.includes(each.id));
        const waiting = questions.filter((each) => !offered.includes(each)).map(words.question);
        return (
          <Input.Wrapper
            size="md"
            label={t("danceExercise.form.questions")}
            labelElement="div"
            description={t("danceExercise.form.attempts")}
          >
            <Stack gap="xs" mt="xs">
              {offered.map((question) => (
                <Checkbox
                  key={question.id}
                  size="md"
                  label={words.question(question)}
                  description={rightAnswer(key, question)}
                  checked={asked.includes(question.id)}
                  onChange={({ target }) => ask(question, target.checked)}
                />
              ))}
              {waiting.length > 0 && (
                <>
                  <Text size="sm" c={offered.length ? "dimmed" : undefined}>
                    {offered.length
                      ? t("danceExercise.form.waiting", { questions: waiting.join(" · ") })
                      : t("danceExercise.form.noneConfirmed")}
                  </Text>
                  {/* In another tab, so that the form is kept. The list is fetched again on coming back. */}
                  <Button
                    component={Link}
                    to={`/dance/tracks/${track}`}
                    target="_blank"
                    mr="auto"
                    variant={offered.length ? "default" : "light"}
                    rightSection={<ExternalLink size={16} />}
                  >
                    {t("danceExercise.form.confirm")}
                  </Button>
                </>
              )}
            </Stack>
          </Input.Wrapper>
        );
      }}
    </Loaded>
  );
}
