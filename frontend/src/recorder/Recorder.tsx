import { Alert, Button, Group, Paper, Stack, UnstyledButton } from "@mantine/core";
import { Gauge, Mic, MicOff, Square } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Motif } from "../app/Motif";
import { Monitor } from "./Monitor";
import classes from "./Recorder.module.css";
import { useRecorder, type RecorderOptions } from "./useRecorder";

interface Props extends RecorderOptions {
  startLabel: string;
  stopLabel: string;
  /** Holds the button, under these words, while the page deals with the last recording. */
  busyLabel?: string;
  /** Another way to give a recording, offered beside the microphone check. */
  alternative?: ReactNode;
}

/** A microphone check and a record button, under a live pitch line. */
export function Recorder({ startLabel, stopLabel, busyLabel, alternative, ...options }: Props) {
  const { t } = useTranslation();
  const { state, check, record, stop } = useRecorder(options);
  const recording = state.phase === "recording";
  const checking = state.phase === "checking";
  const waitLabel = state.phase === "asking" ? t("recorder.asking") : busyLabel;
  const waiting = !recording && waitLabel !== undefined;
  return (
    <Paper withBorder className={classes.recorder}>
      <div className={classes.stage}>
        {recording || checking ? (
          <Monitor
            microphone={state.microphone}
            startedMs={recording ? state.capture.startedMs : undefined}
            limitS={options.limitS}
          />
        ) : (
          <Motif height={130} />
        )}
      </div>
      <Stack p="md" gap="sm">
        {state.phase === "idle" && state.obstacle && (
          <Alert
            color="red"
            icon={<MicOff />}
            title={t(`recorder.obstacles.${state.obstacle}.title`)}
          >
            {t(`recorder.obstacles.${state.obstacle}.advice`)}
          </Alert>
        )}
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
        <Group justify="center" gap={0} className={classes.extras} inert={recording || waiting}>
          <Button
            variant="subtle"
            px="xs"
            leftSection={<Gauge size={18} />}
            onClick={checking ? stop : check}
          >
            {t(checking ? "recorder.endCheck" : "recorder.check")}
          </Button>
          {alternative}
        </Group>
      </Stack>
    </Paper>
  );
}
