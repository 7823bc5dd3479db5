import { ActionIcon, Button, Chip, EmptyState, Group, Paper, Stack } from "@mantine/core";
import { Play, Scissors } from "lucide-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Row, Rows } from "../../app/Rows";
import { usePaged } from "../../app/usePaged";
import { formatClock } from "../../i18n/format";
import { RecordingPlayer, type PlayerHandle } from "../../media/RecordingPlayer";
import type { Stretch } from "../chart";
import { Cutter } from "./Cutter";
import type { Lesson, Segment, Sound } from "./lessons";
import { formatStretch, lengthOf } from "./stretches";
import { Swatch, Timeline } from "./Timeline";

const SOUNDS: Sound[] = ["music", "speech", "effect", "silence"];
const PAGE_SIZE = 30;

/** The lesson's timeline and player, over a list of its stretches that starts with only the music. */
export function Segments({ lesson }: { lesson: Lesson }) {
  const { t } = useTranslation();
  const { segments, recording } = lesson;
  const player = useRef<PlayerHandle>(null);
  const [timeS, setTimeS] = useState(0);
  const [cutting, setCutting] = useState<Stretch | null>(null);
  const [sounds, setSounds] = useState<string[]>(["music"]);
  const listed = segments.filter(({ label }) => sounds.includes(label));
  const { shown, pager, turnTo } = usePaged(listed, PAGE_SIZE);
  const totalS = (sound: Sound) =>
    segments.reduce((sum, segment) => sum + (segment.label === sound ? lengthOf(segment) : 0), 0);
  const nameOf = (segment: Segment) =>
    `${t(`lessons.sounds.${segment.label}`)} ${formatStretch(segment)}`;

  return (
    <Stack>
      <Paper withBorder p="md">
        <Stack gap="xs">
          <Timeline
            segments={segments}
            view={{ start_s: 0, end_s: recording.duration_s ?? 0 }}
            chosen={null}
            timeS={timeS}
            onSeek={(toS) => player.current?.playSpan(toS, Infinity)}
          />
          <RecordingPlayer
            ref={player}
            recording={recording}
            onTime={(nowS) => setTimeS(Math.round(4 * nowS) / 4)}
          />
        </Stack>
      </Paper>
      <Chip.Group
        multiple
        value={sounds}
        onChange={(chosen) => {
          setSounds(chosen);
          turnTo(1);
        }}
      >
        <Group gap="xs" role="group" aria-label={t("lessons.show")}>
          {SOUNDS.map((sound) => (
            <Chip key={sound} value={sound} variant="outline" size="md">
              <Group component="span" gap={6} wrap="nowrap">
                <Swatch sound={sound} />
                {t(`lessons.sounds.${sound}`)} {formatClock(totalS(sound))}
              </Group>
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      {listed.length === 0 ? (
        <EmptyState py="lg" description={t("lessons.noneListed")} />
      ) : (
        <Rows label={t("lessons.stretches")}>
          {shown.map((segment) => (
            <Row
              key={segment.start_s}
              title={formatStretch(segment)}
              detail={
                <Group gap={6}>
                  <Swatch sound={segment.label} />
                  {t(`lessons.sounds.${segment.label}`)} · {formatClock(lengthOf(segment))}
                </Group>
              }
              before={
                <ActionIcon
                  size={40}
                  radius="xl"
                  variant={segment.start_s <= timeS && timeS < segment.end_s ? "filled" : "light"}
                  aria-label={t("lessons.play", { name: nameOf(segment) })}
                  onClick={() => player.current?.playSpan(segment.start_s, segment.end_s)}
                >
                  <Play size={16} fill="currentColor" />
                </ActionIcon>
              }
              after={
                <Button
                  variant="default"
                  px="sm"
                  leftSection={<Scissors size={16} />}
                  aria-label={`${t("lessons.cut.open")}: ${nameOf(segment)}`}
                  onClick={() => {
                    player.current?.pause();
                    setCutting(segment);
                  }}
                >
                  {t("lessons.cut.open")}
                </Button>
              }
            />
          ))}
        </Rows>
      )}
      {pager}
      {cutting && <Cutter lesson={lesson} initial={cutting} onClose={() => setCutting(null)} />}
    </Stack>
  );
}
