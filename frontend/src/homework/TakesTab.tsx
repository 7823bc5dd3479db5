import { Badge, Button, EmptyState, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "react-router";
import { DeleteDialog } from "../app/Dialog";
import { Loaded } from "../app/Loaded";
import { Row, Rows } from "../app/Rows";
import { takeContext } from "../assignments/kinds";
import { TakeFeedback } from "../feedback/TakeFeedback";
import { assessedTakeQuery, isSettled } from "../feedback/takes";
import { useExplain } from "../i18n/explain";
import { formatMoment } from "../i18n/format";
import { UnsentCard } from "../upload/UnsentCard";
import classes from "./Homework.module.css";
import { deleteTake, useTakes, useUnsentTakes } from "./requests";
import { bestOf, type Homework, type TakeSummary } from "./standing";
import { SubmitDialog } from "./SubmitDialog";
import { usePractise } from "./usePractise";

/** The latest take, or the one that `?take=` names, and the list of them all. */
export function TakesTab({ homework }: { homework: Homework }) {
  const { t } = useTranslation();
  const query = useTakes(homework.id);
  const [params] = useSearchParams();
  const waiting = useUnsentTakes().filter(({ item }) => item.data.assignment === homework.id);
  // Under a take that is on its way, an earlier result would be mistaken for its own.
  const latest = waiting.length ? undefined : query.data?.[0];
  const shown = query.data?.find(({ id }) => id === params.get("take")) ?? latest;
  return (
    <Stack gap="lg">
      {waiting.map((card) => (
        <UnsentCard key={card.item.id} {...card} />
      ))}
      <Loaded query={query}>
        {(takes) => (
          <>
            {shown && <TakeView key={shown.id} homework={homework} takes={takes} take={shown} />}
            {takes.length + waiting.length === 0 && (
              <EmptyState description={t("homework.noTakes", takeContext(homework))} />
            )}
            {takes.length > (shown ? 1 : 0) && <TakeList homework={homework} takes={takes} />}
          </>
        )}
      </Loaded>
    </Stack>
  );
}

interface Props {
  homework: Homework;
  takes: TakeSummary[];
  take: TakeSummary;
}

const numberOf = ({ homework, takes, take }: Props) => ({
  ...takeContext(homework),
  number: String(takes.length - takes.indexOf(take)),
});

function TakeBadges({ homework, takes, take }: Props) {
  const { t } = useTranslation();
  const counts = homework.work?.take === take.id;
  return (
    <>
      {take === bestOf(takes) && <Badge>{t("homework.best")}</Badge>}
      {take.submitted_at && (
        <Badge variant={counts ? "filled" : "light"} color={counts ? undefined : "gray"}>
          {t(counts ? "homework.standings.submitted" : "homework.replaced")}
        </Badge>
      )}
    </>
  );
}

function TakeList({ homework, takes }: Omit<Props, "take">) {
  const { t, i18n } = useTranslation();
  return (
    <Stack gap="xs">
      <Title order={2}>{t("homework.allTakes", takeContext(homework))}</Title>
      <Rows label={t("homework.allTakes", takeContext(homework))}>
        {takes.map((take) => (
          <Row
            key={take.id}
            to={`?take=${take.id}`}
            title={t("homework.take", numberOf({ homework, takes, take }))}
            detail={formatMoment(take.created_at, i18n.language)}
            after={
              <>
                <TakeBadges homework={homework} takes={takes} take={take} />
                {take.auto_score !== null && <Text fw={600}>{Math.round(take.auto_score)}</Text>}
              </>
            }
          />
        ))}
      </Rows>
    </Stack>
  );
}

function TakeView(props: Props) {
  const { homework, take } = props;
  const { t } = useTranslation();
  const query = useQuery(assessedTakeQuery(take.id));
  const practise = usePractise(homework);
  const title = t("homework.take", numberOf(props));
  const feedback = (
    <TakeFeedback
      assignment={homework}
      take={query.data ?? { ...take, answer: null, assessment: null }}
      onPractise={practise}
      actions={!take.submitted_at && <TakeActions {...props} />}
    />
  );
  return (
    <Paper component="section" withBorder className={classes.take} aria-label={title}>
      <Group gap="xs" mb="sm">
        <Title order={2}>{title}</Title>
        <TakeBadges {...props} />
      </Group>
      {/* Until it is assessed, the take can already be heard and submitted. */}
      {query.data || !isSettled(take) ? feedback : <Loaded query={query}>{() => null}</Loaded>}
    </Paper>
  );
}

function TakeActions({ homework, takes, take }: Props) {
  const { t } = useTranslation();
  const explain = useExplain();
  const [dialog, setDialog] = useState<"submit" | "delete" | null>(null);
  const close = () => setDialog(null);
  const usable = take.recording?.job?.state !== "failed" && !take.recording?.removed_at;
  return (
    <Stack gap={6}>
      <Group gap="xs">
        {!homework.obstacle && usable && (
          <Button leftSection={<Send size={16} />} onClick={() => setDialog("submit")}>
            {t("homework.submitThis", takeContext(homework))}
          </Button>
        )}
        <Button variant="subtle" color="red" px="xs" onClick={() => setDialog("delete")}>
          {t("homework.deleteTake", takeContext(homework))}
        </Button>
      </Group>
      <Text size="xs" c="dimmed">
        {homework.obstacle
          ? explain(homework.obstacle)
          : t("homework.private", takeContext(homework))}
      </Text>
      {dialog === "submit" && (
        <SubmitDialog homework={homework} take={take} best={bestOf(takes)} onClose={close} />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title={t("homework.deleteTake", takeContext(homework))}
          onClose={close}
          onDelete={() => deleteTake(take.id)}
        >
          {t("homework.deleteWarning")}
        </DeleteDialog>
      )}
    </Stack>
  );
}
