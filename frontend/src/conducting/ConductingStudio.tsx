import { Button, Group, Kbd, SegmentedControl, Text } from "@mantine/core";
import { useLocalStorage, useWindowEvent } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../app/Loaded";
import { excerptProps } from "../feedback/assigned";
import homeworkClasses from "../homework/Homework.module.css";
import type { StudioProps } from "../homework/Studio";
import { StudioFrame } from "../homework/StudioFrame";
import type { Music } from "../homework/useMusic";
import { playbackQuery } from "../library/versions";
import { Notation } from "../notation/Notation";
import { writtenBeats } from "../player/places";
import { Timeline, type Playback } from "../player/timeline";
import classes from "./Conducting.module.css";
import { PREPARED, SILENT } from "./Follower";
import { Pad } from "./Pad";
import { Pattern } from "./Pattern";
import { planQuery, type Plan } from "./plan";
import { useConducting } from "./useConducting";

const WAYS = ["tap", "draw"] as const;

export default function ConductingStudio(props: StudioProps) {
  const music = props.music as Music;
  const plan = useQuery(planQuery(props.homework.id));
  const playback = useQuery(playbackQuery(music.version));
  return (
    <Loaded query={plan}>
      {(plan) => (
        <Loaded query={playback}>
          {(playback) => <Podium {...props} {...{ music, plan, playback }} />}
        </Loaded>
      )}
    </Loaded>
  );
}

/** The score above, the parts to cue under it, and the beat under the thumb. */
function Podium(props: StudioProps & { music: Music; plan: Plan; playback: Playback }) {
  const { homework, music, plan, playback } = props;
  const { t } = useTranslation();
  const timeline = useMemo(() => new Timeline(playback), [playback]);
  const { place, isBegun, begin, beat, cue, finish } = useConducting(
    plan,
    timeline,
    props.onAnswer,
  );
  const [way, setWay] = useLocalStorage<string>({ key: "mused-beating", defaultValue: "tap" });
  const [tries, setTries] = useState(0);
  const first = plan.beats[0] as Plan["beats"][number];
  const [now, coming] = [plan.beats[place], plan.beats[Math.max(place + 1, 0)]];
  const next = place === SILENT ? first.count - 1 || first.pattern : coming?.count;
  const guide = <Pattern pattern={(coming ?? now ?? first).pattern} next={next} />;
  const cursor = now && writtenBeats(music.sheet, timeline, Math.max(now.onset_beats, 0));

  function status() {
    if (place === SILENT) return isBegun && t("conducting.studio.prepare");
    if (place === PREPARED) return t("conducting.studio.breathing");
    if (now?.held) return t("conducting.studio.holding");
    return now && !coming && t("conducting.studio.cutOff");
  }

  function start() {
    begin();
    setTries(tries + 1);
  }

  return (
    <StudioFrame homework={homework} status={status()}>
      <div
        className={`${homeworkClasses.stand} ${classes.stand}`}
        tabIndex={0}
        role="group"
        aria-label={t("homework.studio.music")}
      >
        <Notation
          {...excerptProps(homework, music.version)}
          sheet={music.sheet}
          cursor={cursor === undefined ? null : { beats: cursor }}
        />
      </div>
      <Voices voices={plan.voices} onCue={cue} />
      {isBegun ? (
        <Pad key={tries} drawn={way === "draw"} onBeat={beat}>
          {guide}
        </Pad>
      ) : (
        <div className={`${classes.pad} ${classes.opening}`}>
          <Text size="sm">{t(`conducting.studio.how.${way === "draw" ? "draw" : "tap"}`)}</Text>
          {plan.voices.length > 0 && <Text size="sm">{t("conducting.studio.how.cue")}</Text>}
          <Button size="md" onClick={start}>
            {t("conducting.studio.begin", { tempo: String(Math.round(60 / first.pulse_s)) })}
          </Button>
        </div>
      )}
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <SegmentedControl
          aria-label={t("conducting.studio.way")}
          value={way}
          onChange={setWay}
          data={WAYS.map((value) => ({ value, label: t(`conducting.studio.${value}`) }))}
        />
        <Group gap="xs" wrap="nowrap">
          <Button variant="default" px="sm" disabled={place === SILENT} onClick={start}>
            {t("conducting.studio.again")}
          </Button>
          <Button variant="default" px="sm" disabled={!now} onClick={finish}>
            {t("conducting.studio.finish")}
          </Button>
        </Group>
      </Group>
    </StudioFrame>
  );
}

/** A cue is the press, not the release, and leaves the keyboard with the pad. */
function Voices(props: { voices: Plan["voices"]; onCue: (part: number, timeS: number) => void }) {
  const { t } = useTranslation();
  const [cued, setCued] = useState<number>();
  function cue(part: number, { timeStamp }: { timeStamp: number }) {
    props.onCue(part, timeStamp / 1000);
    setCued(part);
  }
  useWindowEvent("keydown", (event) => {
    const voice = props.voices[Number(event.key) - 1];
    if (voice && !event.repeat) cue(voice.part, event);
  });
  return (
    <div className={classes.voices}>
      {props.voices.map(({ part, name }, index) => (
        <button
          key={part}
          type="button"
          aria-label={t("conducting.studio.cue", { name })}
          aria-keyshortcuts={index < 9 ? String(index + 1) : undefined}
          data-cued={part === cued}
          onPointerDown={(event) => cue(part, event)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={(event) => event.detail === 0 && cue(part, event)}
          onAnimationEnd={() => setCued(undefined)}
        >
          {index < 9 && <Kbd visibleFrom="sm">{index + 1}</Kbd>}
          {name}
        </button>
      ))}
    </div>
  );
}
