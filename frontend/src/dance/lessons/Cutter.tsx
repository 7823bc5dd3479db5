import { Button, Group, SimpleGrid, Stack, Text, TextInput } from "@mantine/core";
import { Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { at } from "../../classrooms/classes";
import { formatClock } from "../../i18n/format";
import { RecordingPlayer, type PlayerHandle } from "../../media/RecordingPlayer";
import type { Stretch } from "../chart";
import { changing, type Lesson } from "./lessons";
import { lengthOf, surroundings, withEnd } from "./stretches";
import { Timeline } from "./Timeline";

/** Enough to hear whether an end falls between notes or in the middle of a word. */
const AUDITION_S = 3;
const NUDGES_S = [-2, -0.2, 0.2, 2];

const formatTenths = (timeS: number) => {
  const tenths = Math.round(10 * timeS);
  return `${formatClock(tenths / 10)}.${tenths % 10}`;
};

interface Props {
  lesson: Lesson;
  initial: Stretch;
  onClose: () => void;
}

/** Adjusts the ends of a stretch by ear, and makes a track of it. */
export function Cutter(props: Props) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("lessons.cut.title")} onClose={props.onClose}>
      <Cutting {...props} />
    </Dialog>
  );
}

function Cutting({ lesson, initial, onClose }: Props) {
  const { t } = useTranslation();
  const durationS = lesson.recording.duration_s ?? 0;
  const player = useRef<PlayerHandle>(null);
  const [stretch, setStretch] = useState<Stretch>({
    start_s: initial.start_s,
    end_s: initial.end_s,
  });
  const [timeS, setTimeS] = useState(initial.start_s);
  useEffect(() => player.current?.seek(initial.start_s), [initial]);

  function audition(end: keyof Stretch, { start_s, end_s }: Stretch) {
    if (end === "start_s") player.current?.playSpan(start_s, Math.min(start_s + AUDITION_S, end_s));
    else player.current?.playSpan(Math.max(end_s - AUDITION_S, start_s), end_s);
  }
  function move(end: keyof Stretch, toS: number) {
    const moved = withEnd(stretch, end, toS, durationS);
    setStretch(moved);
    audition(end, moved);
  }

  return (
    <Stack>
      <Timeline
        segments={lesson.segments}
        view={surroundings(stretch, durationS)}
        chosen={stretch}
        timeS={timeS}
        onSeek={(toS) => player.current?.playSpan(toS, Infinity)}
      />
      <RecordingPlayer ref={player} recording={lesson.recording} onTime={setTimeS} />
      {(["start_s", "end_s"] as const).map((end) => (
        <Stack key={end} gap={6} role="group" aria-label={t(`lessons.cut.${end}`)}>
          <Group justify="space-between" wrap="nowrap">
            <Button
              variant="light"
              leftSection={<Play size={14} fill="currentColor" />}
              onClick={() => audition(end, stretch)}
            >
              {t(`lessons.cut.${end}`)} {formatTenths(stretch[end])}
            </Button>
            <Button variant="subtle" px="xs" onClick={() => move(end, timeS)}>
              {t("lessons.cut.here")}
            </Button>
          </Group>
          <SimpleGrid cols={NUDGES_S.length} spacing={6}>
            {NUDGES_S.map((stepS) => (
              <Button
                key={stepS}
                variant="default"
                px={0}
                onClick={() => move(end, stretch[end] + stepS)}
              >
                {t(stepS < 0 ? "lessons.cut.earlier" : "lessons.cut.later", {
                  seconds: String(Math.abs(stepS)),
                })}
              </Button>
            ))}
          </SimpleGrid>
        </Stack>
      ))}
      <Form
        names={["title"]}
        submitLabel={t("lessons.cut.submit", { length: formatClock(lengthOf(stretch)) })}
        onSubmit={async ({ title }) => {
          const request = { params: at(lesson), body: { title, ...stretch } };
          await changing(api.POST("/api/lessons/{id}/cuts", request));
          onClose();
        }}
      >
        {(field) => (
          <>
            <TextInput
              {...field("title")}
              label={t("lessons.title")}
              defaultValue={`${lesson.title} ${formatClock(initial.start_s)}`}
              required
              withAsterisk={false}
            />
            <Text size="sm" c="dimmed">
              {t("lessons.cut.shared")}
            </Text>
          </>
        )}
      </Form>
    </Stack>
  );
}
