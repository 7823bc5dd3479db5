import { Button, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { Square, Timer, Volume2 } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { excerptProps } from "../feedback/assigned";
import type { StudioProps } from "../homework/Studio";
import { Stand, StudioFrame } from "../homework/StudioFrame";
import { UploadButton } from "../homework/UploadButton";
import type { Music } from "../homework/useMusic";
import { Notation } from "../notation/Notation";
import { writtenBeats } from "../player/places";
import type { Player } from "../player/Player";
import { Timeline } from "../player/timeline";
import { usePlayer, usePlayerState } from "../player/usePlayer";
import { planOf } from "./beat";
import { Calibration } from "./Calibration";
import { useDelay, type Way } from "./delay";
import { Ear } from "./Ear";
import { optionsOf } from "./options";
import { Pad } from "./Pad";
import { strokesOf } from "./strokes";
import { useBeat } from "./useBeat";

export default function RhythmStudio({ music, ...props }: StudioProps) {
  return music && <Studio {...props} music={music} />;
}

/** The rhythm above, to read or to hear, and the pad or the recorder under the thumb. */
function Studio({ homework, music, onRecording, onAnswer }: StudioProps & { music: Music }) {
  const { t } = useTranslation();
  const { task, by, click } = optionsOf(homework);
  const { part, speed } = homework;
  const [liked, setLiked] = useLocalStorage<Way>({
    key: "mused-rhythm-way",
    defaultValue: "tap",
    getInitialValueInEffect: false,
  });
  const way = by === "any" ? liked : by;
  const [delayS, setDelayS] = useDelay(way);
  const [calibrating, setCalibrating] = useState(false);

  const strokes = useMemo(() => strokesOf(music.passage, part), [music, part]);
  const timeline = useMemo(() => new Timeline(strokes), [strokes]);
  const plan = useMemo(() => planOf(strokes, speed, click), [strokes, speed, click]);
  const player = usePlayer(strokes, { speed, countIn: true, metronome: click });
  const beat = useBeat(plan);
  const { timeS } = beat;
  const running = timeS !== null;
  const counted = plan.clicks.filter((each) => running && each.timeS <= timeS).length;
  // The cursor shows the bar. One that moved by notes would give the rhythm away.
  const bar = running && timeS >= 0 && timeline.barAt(timeline.beatsAt(timeS * speed));
  const beats = bar ? writtenBeats(music.sheet, timeline, bar.onset_beats) : undefined;

  const delay = { ms: String(Math.round(1000 * (delayS ?? 0))) };
  const shared = { beat, onStart: () => player.stop() };
  const timing = (startS: number) => ({ start_s: startS, delay_s: delayS, clicked: click });
  return (
    <StudioFrame
      homework={homework}
      status={running && t(timeS < 0 ? "homework.studio.counting" : "rhythm.go")}
    >
      <Stand>
        {task === "echo" ? (
          <Stack h="100%" align="center" justify="center" ta="center">
            <Text>{t("rhythm.tasks.echo.advice")}</Text>
            <Listen player={player} disabled={running} />
          </Stack>
        ) : (
          <Notation
            {...excerptProps(homework, music.version)}
            sheet={music.sheet}
            noteStyles={music.ownLine}
            cursor={beats === undefined ? null : { beats }}
          />
        )}
      </Stand>
      <Group justify={running ? "center" : "space-between"} gap={4} wrap="nowrap" mih={40}>
        {running ? (
          <Text fz={26} fw={700} lh={1} aria-hidden>
            {timeS < 0 && counted > 0 && counted}
          </Text>
        ) : (
          <>
            {by === "any" && (
              <SegmentedControl
                aria-label={t("rhythm.by")}
                data={(["tap", "sound"] as const).map((value) => ({
                  value,
                  label: t(`rhythm.ways.${value}`),
                }))}
                value={way}
                onChange={(value) => setLiked(value as Way)}
              />
            )}
            <Button
              variant={delayS === null ? "light" : "subtle"}
              px="xs"
              leftSection={<Timer size={18} />}
              aria-label={delayS === null ? undefined : t("rhythm.delay.change", delay)}
              onClick={() => {
                player.stop();
                setCalibrating(true);
              }}
            >
              {delayS === null ? t("rhythm.delay.measure") : t("rhythm.delay.known", delay)}
            </Button>
          </>
        )}
      </Group>
      {way === "tap" ? (
        <Pad
          {...shared}
          onTapped={(tapsS, startS) => onAnswer({ ...timing(startS), taps_s: tapsS })}
        />
      ) : (
        <Ear
          {...shared}
          onHeard={(file, startS) => onRecording(file, timing(startS))}
          alternative={<UploadButton onChosen={onRecording} />}
        />
      )}
      {calibrating && (
        <Calibration way={way} onMeasured={setDelayS} onClose={() => setCalibrating(false)} />
      )}
    </StudioFrame>
  );
}

function Listen({ player, disabled }: { player: Player; disabled: boolean }) {
  const { t } = useTranslation();
  const playing = usePlayerState(player, ({ status }) => status !== "stopped");
  return (
    <Button
      size="lg"
      variant="light"
      disabled={disabled}
      leftSection={playing ? <Square /> : <Volume2 />}
      onClick={() => (playing ? player.stop() : player.play())}
    >
      {t(playing ? "rhythm.stop" : "rhythm.listen")}
    </Button>
  );
}
