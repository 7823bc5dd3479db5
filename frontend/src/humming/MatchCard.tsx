import { Anchor, Badge, Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatClock } from "../i18n/format";
import { namesOf } from "../library/naming";
import { PianoRoll } from "../player/PianoRoll";
import { PlayButton } from "../player/PlayButton";
import { usePlayback } from "../player/usePlayback";
import { barsAround } from "./excerpt";
import { confirmMatch, type Match, type Search } from "./searches";

interface Props {
  search: Search;
  match: Match;
  /** The answer, as against a guess. */
  leading?: boolean;
}

export function MatchCard({ search, match, leading }: Props) {
  const { t, i18n } = useTranslation();
  const { piece, duplicates, bar } = match;
  const { title, subtitle } = namesOf(piece, i18n.language);
  const { melody, contour } = useMemo(
    () => ({
      melody: barsAround(match.melody, match.start_s, match.end_s),
      contour: match.contour.times_s.map((timeS, index) => ({
        timeS,
        pitch: match.contour.pitches[index] ?? null,
      })),
    }),
    [match],
  );
  const playback = usePlayback(match.melody.notes);
  const confirmed = search.confirmed?.id === piece.id;
  const confirming = useMutation({
    mutationFn: () => confirmMatch(search.id, confirmed ? null : piece.id),
  });
  const place =
    bar === null
      ? t("humming.fromTime", { time: formatClock(match.start_s) })
      : t("humming.fromBar", { bar: String(bar) });

  return (
    <Paper
      component="article"
      withBorder
      p="md"
      bd={leading ? "1px solid var(--accent)" : undefined}
    >
      <Stack gap="sm">
        <Group justify="space-between" align="start" wrap="nowrap">
          <Stack gap={0} miw={0}>
            <Title order={leading ? 2 : 3} fz={leading ? "1.4rem" : "lg"}>
              <Anchor
                component={Link}
                to={`/library/${piece.id}?at=${match.start_s}`}
                inherit
                c="inherit"
              >
                {title}
              </Anchor>
            </Title>
            <Text size="sm" c="dimmed">
              {subtitle}
            </Text>
          </Stack>
          <Stack gap={4} flex="none" align="end" mt={4}>
            {/* Two notes fit many tunes perfectly, so a guess shows no figure. */}
            {!search.doubt && (
              <Badge color={leading ? undefined : "gray"}>
                {t("humming.similarity", { percent: String(Math.round(100 * match.score)) })}
              </Badge>
            )}
            <Text size="xs" c="dimmed">
              {place}
            </Text>
          </Stack>
        </Group>
        <PianoRoll
          label={t("humming.drawing", { title })}
          {...melody}
          contour={contour}
          cursorS={playback.timeS}
          height={leading ? 170 : 120}
          minPxPerS={12}
        />
        {duplicates.length > 0 && (
          <Group gap="xs" fz="sm" c="dimmed">
            {t("humming.copies")}
            {duplicates.map((copy) => (
              <Anchor key={copy.id} component={Link} to={`/library/${copy.id}`} inherit>
                {namesOf(copy, i18n.language).title}
              </Anchor>
            ))}
          </Group>
        )}
        <Group gap="xs" justify="space-between">
          <PlayButton playback={playback} fromS={match.start_s} variant="light" px="sm">
            {t("player.playFromHere")}
          </PlayButton>
          <Button
            variant={confirmed ? "filled" : "default"}
            px="sm"
            leftSection={confirmed && <Check size={16} />}
            aria-pressed={confirmed}
            onClick={() => confirming.mutate()}
          >
            {t("humming.confirm")}
          </Button>
        </Group>
        <ProblemAlert problem={confirming.error} />
      </Stack>
    </Paper>
  );
}
