import { Anchor, Badge, Button, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { ProblemAlert } from "../app/ProblemAlert";
import { namesOf } from "../library/naming";
import { usePlayer } from "../player/usePlayer";
import { HumDrawing, MatchedBars, PlayMatch } from "./MatchMusic";
import { confirmMatch, useMatchLocation, type Match, type Search } from "./searches";
import { TrainingOffer } from "./TrainingAgreement";

interface Props {
  search: Search;
  match: Match;
  /** The answer, as against a guess. */
  leading?: boolean;
}

export function MatchCard({ search, match, leading }: Props) {
  const { t, i18n } = useTranslation();
  const { piece, duplicates, version } = match;
  const { title, subtitle } = namesOf(piece, i18n.language);
  const located = useMatchLocation(search.id, match.rank);
  const music = { match, location: located.data, player: usePlayer() };
  const bar = located.data?.bar ?? match.bar;
  const address = `/library/${piece.id}?version=${version.number}${bar ? `&bar=${bar}` : ""}`;
  const confirmed = search.confirmed?.id === piece.id;
  const confirming = useMutation({
    mutationFn: () => confirmMatch(search.id, confirmed ? null : piece.id),
  });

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
              <Anchor component={Link} to={address} inherit c="inherit">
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
            {bar && (
              <Anchor component={Link} to={address} size="sm" py={8} mb={-8}>
                {t("humming.openAtBar", { bar: String(bar) })}
              </Anchor>
            )}
          </Stack>
        </Group>
        <HumDrawing
          {...music}
          label={match.contour.times_s.length ? t("humming.drawing", { title }) : title}
          height={leading ? 140 : 100}
        />
        {located.error ? <ProblemAlert problem={located.error} /> : <MatchedBars {...music} />}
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
          <PlayMatch {...music} />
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
        {confirmed && search.recording && <TrainingOffer />}
      </Stack>
    </Paper>
  );
}
