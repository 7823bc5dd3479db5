import { Button, Text, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { ProblemAlert } from "../app/ProblemAlert";
import type { Survey } from "./surveys";
import { linesOf } from "./wording";

interface Props {
  /** The one to edit. */
  survey?: Survey;
  onSubmit: (body: Schemas["SurveyRequest"]) => Promise<unknown>;
  onClose: () => void;
}

export function SurveyDialog({ survey, onSubmit, onClose }: Props) {
  const { t } = useTranslation();
  const template = useMutation({ mutationFn: () => bodyOf(api.GET("/api/surveys/template")) });
  const start = survey ?? template.data;
  const factorsAsked = !!survey?.rounds.length;
  const groupsAsked = survey?.rounds.at(-1)?.kind === "weighting";
  return (
    <Dialog title={t(survey ? "surveys.edit" : "surveys.new")} onClose={onClose}>
      <Form
        key={String(template.isSuccess)}
        names={["title", "introduction", "factors", "groups"]}
        onSubmit={({ factors, groups, ...texts }) =>
          onSubmit({ ...texts, factors: linesOf(factors), groups: linesOf(groups) })
        }
        submitLabel={t(survey ? "app.save" : "surveys.form.create")}
      >
        {(field) => (
          <>
            {!start && (
              <Button
                variant="light"
                loading={template.isPending}
                onClick={() => template.mutate()}
              >
                {t("surveys.form.template")}
              </Button>
            )}
            <ProblemAlert problem={template.error} />
            <TextInput
              label={t("surveys.form.title")}
              required
              withAsterisk={false}
              maxLength={200}
              autoFocus={template.isSuccess}
              defaultValue={start?.title}
              {...field("title")}
            />
            <Textarea
              size="md"
              label={t("surveys.form.introduction")}
              rows={2}
              maxLength={2000}
              defaultValue={survey?.introduction}
              {...field("introduction")}
            />
            <Textarea
              size="md"
              label={t("surveys.form.factors")}
              description={t(`surveys.form.${factorsAsked ? "fixed" : "factorsAdvice"}`)}
              rows={7}
              required
              withAsterisk={false}
              readOnly={factorsAsked}
              defaultValue={start?.factors.join("\n")}
              {...field("factors")}
            />
            <Textarea
              size="md"
              label={t("surveys.form.groups")}
              description={t(`surveys.form.${groupsAsked ? "fixed" : "groupsAdvice"}`)}
              rows={3}
              readOnly={groupsAsked}
              defaultValue={start?.groups?.join("\n")}
              {...field("groups")}
            />
            <Text size="sm" c="dimmed">
              {t("surveys.form.bothLanguages")}
            </Text>
          </>
        )}
      </Form>
    </Dialog>
  );
}
