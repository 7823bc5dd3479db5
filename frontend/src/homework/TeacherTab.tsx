import { Alert, EmptyState, Paper, Stack, Text, Textarea } from "@mantine/core";
import { RotateCcw } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Form } from "../app/Form";
import { Loaded } from "../app/Loaded";
import { Comments } from "../feedback/Comments";
import { TakeFeedback } from "../feedback/TakeFeedback";
import { Watched } from "../feedback/Watched";
import { formatMoment } from "../i18n/format";
import { useMarkRead } from "../inbox/reading";
import classes from "./Homework.module.css";
import { deleteComment, reply, useWork } from "./requests";
import { Rubric } from "./Rubric";
import type { Homework } from "./standing";
import { usePractise } from "./usePractise";

/** The take that was submitted, the mark, and what teacher and student have written. */
export function TeacherTab({ homework }: { homework: Homework }) {
  const { t } = useTranslation();
  if (homework.blind && homework.work?.mark == null)
    return <EmptyState description={t("homework.blind")} />;
  if (!homework.work) return <EmptyState description={t("homework.nothingSubmitted")} />;
  return <LoadedWork homework={homework} id={homework.work.id} />;
}

function LoadedWork({ homework, id }: { homework: Homework; id: string }) {
  const query = useWork(id);
  useMarkRead({ work: query.data?.id });
  return <Loaded query={query}>{(work) => <WorkView homework={homework} work={work} />}</Loaded>;
}

function WorkView({ homework, work }: { homework: Homework; work: Schemas["Work"] }) {
  const { t, i18n } = useTranslation();
  const practise = usePractise(homework);
  const take = work.takes.find(({ id }) => id === work.take);
  const news = [
    take?.submitted_at &&
      t(work.late ? "homework.submittedLateAt" : "homework.submittedAt", {
        moment: formatMoment(take.submitted_at, i18n.language),
      }),
    work.stage === "to_mark" && t("homework.awaitingMark"),
    work.stage === "to_mark" && work.mark !== null && t("homework.markStands"),
  ];
  const replyForm = !homework.blind && (
    <Form
      names={["text"]}
      onSubmit={({ text }) => reply(work.id, text)}
      submitLabel={t("homework.send")}
      secondary
    >
      {(field) => (
        <Textarea
          {...field("text")}
          label={t("homework.reply")}
          size="md"
          rows={2}
          required
          withAsterisk={false}
        />
      )}
    </Form>
  );
  return (
    <Stack gap="lg">
      {work.stage === "again" && (
        <Alert role="note" color="red" icon={<RotateCcw />} title={t("homework.standings.again")}>
          {t("homework.askedAgain")}
        </Alert>
      )}
      <div>
        {work.mark !== null && (
          <Text fz="lg" fw={600}>
            {t("homework.markIs", { mark: String(work.mark) })}
          </Text>
        )}
        <Text size="sm" c="dimmed">
          {news.filter(Boolean).join(" ")}
        </Text>
      </div>
      {work.rubric_points.length > 0 && (
        <Rubric criteria={homework.rubric} given={work.rubric_points} />
      )}
      <Watched assignment={homework} shares={work.watched} />
      {take ? (
        <Paper withBorder className={classes.take}>
          <TakeFeedback
            assignment={homework}
            take={take}
            comments={work.comments}
            onDeleteComment={deleteComment}
            onPractise={practise}
            reply={replyForm}
          />
        </Paper>
      ) : (
        <>
          <Comments comments={work.comments} onDelete={deleteComment} />
          {replyForm}
        </>
      )}
    </Stack>
  );
}
