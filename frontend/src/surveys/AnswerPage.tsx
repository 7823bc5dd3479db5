import { Alert, Button, Checkbox, Radio, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useParams } from "react-router";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Doorway } from "../app/Doorway";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { newId } from "../upload/uploadFile";
import classes from "./AnswerPage.module.css";
import { useWording } from "./wording";

type Questionnaire = Schemas["Questionnaire"];
type Answer = Required<Schemas["SurveyAnswerRequest"]>;

const WEIGHTS = [1, 2, 3, 4, 5];

/** Where a round's link leads. It needs no login. */
export function AnswerPage() {
  const { token = "" } = useParams();
  const params = { path: { survey_token: token } };
  const questionnaire = useQuery({
    queryKey: ["questionnaire", token],
    queryFn: () => bodyOf(api.GET("/api/questionnaires/{survey_token}", { params })),
  });
  return (
    <Doorway>
      <Loaded query={questionnaire}>{(asked) => <Questions token={token} asked={asked} />}</Loaded>
    </Doorway>
  );
}

function Questions({ token, asked }: { token: string; asked: Questionnaire }) {
  const { t } = useTranslation();
  const worded = useWording();
  const [blank] = useState({ respondent: newId(), group: "", values: asked.factors.map(() => 0) });
  // The respondent's id is stored before anything is sent, so a retry after a lost reply still counts once.
  const [{ isSent, ...answer }, store] = useLocalStorage<Answer & { isSent?: boolean }>({
    key: `mused-survey-${token}`,
    defaultValue: blank,
    getInitialValueInEffect: false,
  });
  const change = (part: Partial<Answer>) => store({ ...answer, ...part });
  async function send() {
    const params = { path: { survey_token: token } };
    await api.PUT("/api/questionnaires/{survey_token}/answer", { params, body: answer });
    store({ ...answer, isSent: true });
  }
  const Fields = asked.kind === "selection" ? Choices : Weights;
  return (
    <Page key={String(isSent)} title={worded(asked.title)} lead={worded(asked.introduction)}>
      {isSent && <Alert icon={<CircleCheck />}>{t("surveys.answer.thanks")}</Alert>}
      {!asked.open && <Text>{t("surveys.answer.closed")}</Text>}
      {asked.open && isSent && (
        <Button variant="default" onClick={() => change({})}>
          {t("surveys.answer.change")}
        </Button>
      )}
      {asked.open && !isSent && (
        <Form names={[]} onSubmit={send} submitLabel={t("surveys.answer.send")}>
          {() => (
            <>
              <Fields asked={asked} answer={answer} change={change} />
              <Text size="sm" c="dimmed">
                {t("surveys.answer.anonymous")}
              </Text>
            </>
          )}
        </Form>
      )}
    </Page>
  );
}

interface FieldProps {
  asked: Questionnaire;
  answer: Answer;
  change: (part: Partial<Answer>) => void;
}

function Choices({ asked: { factors }, answer, change }: FieldProps) {
  const { t } = useTranslation();
  const worded = useWording();
  return (
    <Checkbox.Group
      label={t("surveys.answer.choose")}
      size="md"
      value={factors.filter((_, index) => answer.values[index])}
      onChange={(ticked) => change({ values: factors.map((name) => +ticked.includes(name)) })}
    >
      <Stack mt="sm">
        {factors.map((name) => (
          <Checkbox key={name} value={name} label={worded(name)} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}

function Weights({ asked: { factors, groups }, answer, change }: FieldProps) {
  const { t } = useTranslation();
  const worded = useWording();
  return (
    <>
      {groups.length > 0 && (
        <Radio.Group
          label={t("surveys.answer.group")}
          size="md"
          value={answer.group}
          onChange={(group) => change({ group })}
        >
          <Stack mt="xs" gap="sm">
            {groups.map((name) => (
              <Radio key={name} value={name} label={worded(name)} required />
            ))}
          </Stack>
        </Radio.Group>
      )}
      <Text>{t("surveys.answer.weigh")}</Text>
      {factors.map((name, index) => (
        <fieldset key={name} className={classes.scale}>
          <legend>{worded(name)}</legend>
          {WEIGHTS.map((weight) => (
            <label key={weight}>
              <input
                type="radio"
                name={`factor-${index}`}
                required
                checked={answer.values[index] === weight}
                onChange={() => change({ values: answer.values.with(index, weight) })}
              />
              {weight}
            </label>
          ))}
        </fieldset>
      ))}
    </>
  );
}
