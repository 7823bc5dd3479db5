import { Button, Group, Paper, UnstyledButton } from "@mantine/core";
import { Gauge, Mic, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Motif } from "../app/Motif";
import { Monitor, type Guidance } from "./Monitor";
import { ObstacleAlert } from "./ObstacleAlert";
import classes from "./Recorder.module.css";
import { useRecorder, type RecorderOptions } from "./useRecorder";

interface Props extends RecorderOptions, Guidance {
  startLabel: string;
  stopLabel: string;
  /** Holds the button, under these words, while the page deals with the last recording. */
  busyLabel?: string;
  /** Another way to give a recording, offered beside the microphone check. */
  alternative?: ReactNode;
  /** Stands where the pitch line will be, and makes the recorder low enough to share a phone with music. */
  settings?: ReactNode;
}

/** A microphone check and a record button, under a live pitch line. */
export function Recorder(props: Props) {
  const { startLabel, stopLabel, busyLabel, alternative, settings, written, pitchHidden } = props;
  const { t } = useTranslation();
  const { state, check, record, stop } = useRecorder(props);
  const recording = state.phase === "recording";
  const checking = state.phase === "checking";
  const waitLabel = state.phase === "asking" ? t("recorder.asking") : busyLabel;
  const waiting = !recording && waitLabel !== undefined;
  return (
    <Paper withBorder className={classes.recorder} mod={{ low: !!settings }}>
      <div className={classes.stage}>
        {recording || checking ? (
          <Monitor
            microphone={state.microphone}
            startedMs={recording ? state.capture.startedMs : undefined}
            limitS={props.limitS}
            written={written}
            pitchHidden={pitchHidden}
          />
        ) : (
          (settings ?? <Motif height={130} />)
        )}
      </div>
      <div className={classes.controls}>
        {state.phase === "idle" && <ObstacleAlert obstacle={state.obstacle} />}
        {/* Not `disabled` while waiting: that would take the keyboard's focus off the button. */}
        <UnstyledButton
          className={classes.button}
          mod={{ recording }}
          aria-disabled={waiting}
          onClick={waiting ? undefined : recording ? stop : record}
        >
          <span className={classes.disc}>
            {recording ? (
              <Square size={28} fill="currentColor" />
            ) : (
              <Mic size={36} strokeWidth={1.75} />
            )}
          </span>
          {recording ? stopLabel : (waitLabel ?? startLabel)}
        </UnstyledButton>
        <Group
          justify="center"
          gap={0}
          className={classes.extras}
          inert={recording || busyLabel !== undefined}
        >
          <Button
            variant="subtle"
            px="xs"
            leftSection={<Gauge size={18} />}
            aria-disabled={waiting}
            onClick={waiting ? undefined : checking ? stop : check}
          >
            {t(checking ? "recorder.endCheck" : "recorder.check")}
          </Button>
          {alternative}
        </Group>
      </div>
    </Paper>
  );
}
