import { Alert, Box, Button, Group, List, Stack, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Lightbulb, Mic, Piano } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate, useParams } from "react-router";
import { Loaded, Waiting } from "../app/Loaded";
import { Page } from "../app/Page";
import { Key } from "../charts/Key";
import { useExplain } from "../i18n/explain";
import { JobProgress } from "../jobs/JobProgress";
import { RecordingPlayer } from "../media/RecordingPlayer";
import { WriteDownHum } from "../transcription/WriteDown";
import { DeleteSearch } from "./DeleteSearch";
import { MatchCard } from "./MatchCard";
import { HUM_METHODS, searchQuery, type Search } from "./searches";

/** The rest are rarely right, and wait behind a button. */
const MATCHES_SHOWN = 3;
/** The heading and the advice already say all that this one does. */
const PLAIN_DOUBT = "search_no_confident_match";

export function SearchPage() {
  const { t } = useTranslation();
  const { id = "" } = useParams();
  const search = useQuery(searchQuery(id));
  if (search.isPending) {
    return (
      <Page title={t("humming.searching")}>
        <Waiting />
      </Page>
    );
  }
  return <Loaded query={search}>{(data) => <Result key={id} search={data} />}</Loaded>;
}

function Result({ search }: { search: Search }) {
  const { t } = useTranslation();
  const explain = useExplain();
  const navigate = useNavigate();
  const { job, doubt, recording, notes } = search;
  const method = HUM_METHODS.find((known) => known === search.method);
  return (
    <Page
      title={t(
        job.state !== "done" ? "humming.failed" : doubt ? "humming.unsure" : "humming.found",
      )}
      lead={doubt && doubt.code !== PLAIN_DOUBT && explain(doubt)}
      actions={
        <Button
          component={Link}
          to={notes ? `/searches/notes?${new URLSearchParams({ notes })}` : "/"}
          leftSection={notes ? <Piano size={16} /> : <Mic size={16} />}
          px="sm"
        >
          {t(notes ? "humming.notes.change" : "humming.again")}
        </Button>
      }
    >
      <JobProgress job={job} />
      <Group gap="xs" wrap="nowrap" justify="end">
        {notes && (
          <Text size="lg" fw={600} flex={1} miw={0} style={{ overflowWrap: "anywhere" }}>
            {notes}
          </Text>
        )}
        {(recording?.url || recording?.removed_at) && (
          <Box flex={1} miw={0}>
            <RecordingPlayer recording={recording} label={t("humming.yourHum")} />
          </Box>
        )}
        <DeleteSearch id={search.id} onDeleted={() => navigate("/", { replace: true })} />
      </Group>
      {doubt && recording && (
        <Alert role="note" icon={<Lightbulb />} title={t("humming.advice.title")}>
          <List size="sm" spacing={4}>
            <List.Item>{t("humming.advice.longer")}</List.Item>
            <List.Item>{t("humming.advice.quiet")}</List.Item>
            <List.Item>{t("humming.advice.library")}</List.Item>
          </List>
        </Alert>
      )}
      {doubt && recording?.url && <WriteDownHum recording={recording.id} />}
      <Matches search={search} />
      {method && (
        <Text size="sm" c="dimmed">
          {t("humming.methods.used", { name: t(`humming.methods.names.${method}`) })}
        </Text>
      )}
    </Page>
  );
}

function Matches({ search }: { search: Search }) {
  const { t } = useTranslation();
  const { matches, doubt, confirmed } = search;
  const [showAll, setShowAll] = useState(
    matches.findIndex(({ piece }) => piece.id === confirmed?.id) >= MATCHES_SHOWN,
  );
  const shown = showAll ? matches : matches.slice(0, MATCHES_SHOWN);
  const answer = doubt ? undefined : shown[0];
  const guesses = shown.filter((match) => match !== answer);
  if (!matches.length) return null;
  return (
    <Stack gap="sm">
      <Group gap="lg">
        {matches.some(({ contour }) => contour.times_s.length) && (
          <Key colour="var(--voice)" height={3} label={t("humming.yourHum")} />
        )}
        <Key colour="var(--mantine-color-jade-4)" height={9} label={t("humming.tune")} />
      </Group>
      {answer && <MatchCard search={search} match={answer} leading />}
      {guesses.length > 0 && (
        <Title order={2} mt={answer && "md"}>
          {t(answer ? "humming.others" : "humming.guesses")}
        </Title>
      )}
      {guesses.map((match) => (
        <MatchCard key={match.piece.id} search={search} match={match} />
      ))}
      {shown.length < matches.length && (
        <Button variant="subtle" onClick={() => setShowAll(true)}>
          {t("humming.showMore", { count: matches.length - shown.length })}
        </Button>
      )}
    </Stack>
  );
}
