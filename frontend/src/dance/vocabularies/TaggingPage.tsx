import {
  Button,
  EmptyState,
  Group,
  Kbd,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  Title,
} from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SkipForward, Undo2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useParams } from "react-router";
import { api, bodyOf } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { RecordingPlayer, type PlayerHandle } from "../../media/RecordingPlayer";
import { useNameOf, useTagging, useVocabulary, type Label, type Vocabulary } from "./vocabularies";

type Track = Schemas["QueuedTrack"];

/** Where listening starts: an introduction says little about a track. */
const START_SHARE = 0.3;
const DIGIT_KEYS = 9;

export function TaggingPage() {
  const query = useVocabulary(Number(useParams().id));
  return <Loaded query={query}>{(vocabulary) => <Tagging vocabulary={vocabulary} />}</Loaded>;
}

/** The classifier's guess is not shown, so that it cannot sway the tags that it will learn from. */
function Tagging({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const nameOf = useNameOf();
  const [skip, setSkip] = useState(0);
  const [last, setLast] = useState<{ track: Track; label: Label | null } | null>(null);
  const tagging = useTagging(vocabulary.id);
  const queue = useQuery({
    queryKey: ["vocabularies", vocabulary.id, "queue", skip],
    queryFn: () =>
      bodyOf(
        api.GET("/api/vocabularies/{id}/queue", { params: { ...at(vocabulary), query: { skip } } }),
      ),
    placeholderData: keepPreviousData,
    gcTime: 0,
    refetchOnWindowFocus: false, // It would swap the track under the teacher's finger.
  });
  const track = queue.data?.track;
  const settled = !tagging.isPending && !queue.isPlaceholderData;
  const home = `/dance/vocabularies/${vocabulary.id}`;

  function tag(label: Label | null) {
    if (!track || !settled) return;
    tagging.mutate(
      { track: track.id, label: label && label.id },
      { onSuccess: () => setLast({ track, label }) },
    );
  }
  useHotkeys(
    vocabulary.labels
      .slice(0, DIGIT_KEYS)
      .map((label, index) => [String(index + 1), () => tag(label)]),
  );

  return (
    <Page
      title={t("vocabularies.tagging.title")}
      lead={t(
        vocabulary.method_in_use
          ? "vocabularies.tagging.leastCertain"
          : "vocabularies.tagging.lead",
      )}
      back={{ to: home, label: nameOf(vocabulary) }}
    >
      <Loaded query={queue}>
        {({ untagged }) =>
          track ? (
            <Stack>
              <Listening track={track} left={untagged - skip} />
              <SimpleGrid cols={{ base: 2, sm: 3, md: 4 }} spacing="xs">
                {vocabulary.labels.map((label, index) => (
                  <Button
                    key={label.id}
                    variant="light"
                    size="md"
                    px="xs"
                    styles={{ label: { whiteSpace: "normal" } }}
                    leftSection={
                      index < DIGIT_KEYS && (
                        <Kbd aria-hidden size="xs" visibleFrom="md">
                          {index + 1}
                        </Kbd>
                      )
                    }
                    onClick={() => tag(label)}
                  >
                    {nameOf(label)}
                  </Button>
                ))}
              </SimpleGrid>
              <Group gap="xs" grow>
                <Button variant="default" size="md" px="xs" onClick={() => tag(null)}>
                  {t("vocabularies.tag.noneFits")}
                </Button>
                <Button
                  variant="default"
                  size="md"
                  px="xs"
                  leftSection={<SkipForward size={16} />}
                  onClick={() => settled && setSkip(skip + 1)}
                >
                  {t("vocabularies.tagging.skip")}
                </Button>
              </Group>
            </Stack>
          ) : (
            <Stack align="center" py="lg">
              <EmptyState description={t("vocabularies.tagging.finished")} />
              <Group justify="center">
                <Button component={Link} to={home}>
                  {t("vocabularies.tagging.toTraining")}
                </Button>
                {untagged > 0 ? (
                  <Button variant="default" onClick={() => setSkip(0)}>
                    {t("vocabularies.tagging.skipped")}
                  </Button>
                ) : (
                  <Button component={Link} to="/dance" variant="default">
                    {t("vocabularies.tagging.addTracks")}
                  </Button>
                )}
              </Group>
            </Stack>
          )
        }
      </Loaded>
      <ProblemAlert problem={tagging.error} />
      <Group justify="space-between" wrap="nowrap">
        <Text role="status" size="sm" c="dimmed" truncate>
          {last &&
            t("vocabularies.tagging.tagged", {
              title: last.track.title,
              label: last.label ? nameOf(last.label) : t("vocabularies.tag.noneFits"),
            })}
        </Text>
        {last && (
          <Button
            variant="subtle"
            flex="none"
            leftSection={<Undo2 size={16} />}
            onClick={() =>
              tagging.mutate({ track: last.track.id }, { onSuccess: () => setLast(null) })
            }
          >
            {t("vocabularies.tagging.undo")}
          </Button>
        )}
      </Group>
    </Page>
  );
}

function Listening({ track, left }: { track: Track; left: number }) {
  const { t } = useTranslation();
  const player = useRef<PlayerHandle>(null);
  const { id, duration_s } = track.recording;
  useEffect(
    () => player.current?.playSpan(START_SHARE * (duration_s ?? 0), Infinity),
    [id, duration_s],
  );
  return (
    <Paper withBorder p="md">
      <Group justify="space-between" wrap="nowrap" mb="xs">
        <Title order={2} lineClamp={1} aria-live="polite">
          {track.title}
        </Title>
        <Text size="sm" c="dimmed" flex="none">
          {t("vocabularies.tagging.left", { count: left })}
        </Text>
      </Group>
      <RecordingPlayer ref={player} recording={track.recording} />
    </Paper>
  );
}
