import { Button, Group, Paper, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { Play } from "lucide-react";
import { useEffect, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../app/Loaded";
import { MarkSign } from "../notation/MarkSign";
import { FollowedNotation } from "../player/FollowedNotation";
import type { Player } from "../player/Player";
import { usePlayer } from "../player/usePlayer";
import { HandDrawing } from "./HandDrawing";
import { useDrill } from "./requests";
import classes from "./Signs.module.css";
import { SIGNS, SIGNS_BY_HAND, type Sign } from "./techniques";

/** An example is the opening of the easiest drill. */
const EXAMPLE_BARS = { first: 1, last: 2 };

export function SignsTab() {
  const { t } = useTranslation();
  return (
    <>
      <Text>{t("guzheng.signs.lead")}</Text>
      {(["right", "left"] as const).map((hand) => (
        <Stack key={hand} gap="xs">
          <Title order={2}>{t(`guzheng.groups.${hand}`)}</Title>
          <SimpleGrid cols={{ base: 1, md: 2 }} spacing="sm">
            {SIGNS_BY_HAND[hand].map((sign) => (
              <SignCard key={sign} sign={sign} />
            ))}
          </SimpleGrid>
        </Stack>
      ))}
      <Text size="sm" c="dimmed">
        {t("guzheng.unreviewed")}
      </Text>
    </>
  );
}

function SignCard({ sign }: { sign: Sign }) {
  const { t } = useTranslation();
  const heading = useId();
  const player = usePlayer(undefined, { bars: EXAMPLE_BARS, countIn: false });
  const [open, setOpen] = useState(false);
  function hear() {
    setOpen(true);
    player.play({ fromBeats: 0 });
  }
  return (
    <Paper withBorder component="article" className={classes.card} aria-labelledby={heading}>
      <Stack gap={4}>
        <Group gap="xs" wrap="nowrap">
          <MarkSign mark={sign} size={32} />
          <Title order={3} size="h5" id={heading} flex={1}>
            {t(`guzheng.names.${sign}`)}
          </Title>
        </Group>
        <Text size="sm">{t(`guzheng.how.${sign}`)}</Text>
      </Stack>
      <HandDrawing {...SIGNS[sign]} />
      <Stack gap="xs" className={classes.whole}>
        {open && <Example sign={sign} player={player} />}
        <Group gap="xs">
          <Button variant="light" leftSection={<Play size={16} />} onClick={hear}>
            {t("guzheng.signs.hear")}
          </Button>
          <Button variant="subtle" component={Link} to={`/guzheng/drills?technique=${sign}`}>
            {t("guzheng.signs.practise")}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}

function Example({ sign, player }: { sign: Sign; player: Player }) {
  const drill = useDrill({ technique: sign });
  useEffect(() => drill.data && player.load(drill.data.playback), [player, drill.data]);
  return (
    <Loaded query={drill}>
      {({ sheet }) => (
        <FollowedNotation player={player} sheet={sheet} bars={EXAMPLE_BARS} titles="never" />
      )}
    </Loaded>
  );
}
