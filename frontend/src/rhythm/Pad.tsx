import { Button, Stack, UnstyledButton } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { openOutput, type Output } from "../player/sound/output";
import classes from "./Pad.module.css";
import type { Beat } from "./useBeat";

/** A letter, a digit or the space bar. The others still move about the page. */
const TAPPING_KEY = /^(Key.|Digit.|Space)$/;
const FLASH = [{ filter: "brightness(0.8)" }, {}];
const FLASH_MS = 120;
/** A tap that was meant for the last note must not start the next take. */
const SETTLE_MS = 700;

interface Props {
  beat: Beat;
  onStart?: () => void;
  /** Times count from the press that started it. */
  onTapped: (tapsS: number[], startS: number) => void;
}

/** One large button: the first press starts the count-in, and the later ones are the rhythm. */
export function Pad({ beat, onStart, onTapped }: Props) {
  const { t } = useTranslation();
  const [output, setOutput] = useState<Output>();
  useEffect(() => () => output?.close(() => {}), [output]);
  const pad = useRef<HTMLButtonElement>(null);
  const take = useRef({ beganMs: 0, endedMs: -Infinity, tapsS: [] as number[] });

  function start(beganMs: number) {
    if (output || beganMs < take.current.endedMs + SETTLE_MS) return;
    onStart?.();
    const opened = openOutput();
    take.current = { beganMs, endedMs: -Infinity, tapsS: [] };
    setOutput(opened);
    beat.start(opened.context, finish);
  }

  function stop() {
    setOutput(undefined);
    take.current.endedMs = performance.now();
    return beat.stop(take.current.beganMs);
  }

  function finish() {
    const startS = stop();
    if (startS !== null) onTapped(take.current.tapsS, startS);
  }

  /** By the event's own time, which a busy page does not delay. */
  function tap({ timeStamp }: { timeStamp: number }) {
    if (!output) return;
    take.current.tapsS.push(Math.round(timeStamp - take.current.beganMs) / 1000);
    pad.current?.animate(FLASH, FLASH_MS);
  }

  useWindowEvent("keydown", (event) => {
    const elsewhere = event.target instanceof HTMLButtonElement && event.target !== pad.current;
    if (!output || !TAPPING_KEY.test(event.code) || (elsewhere && event.code === "Space")) return;
    event.preventDefault();
    if (!event.repeat) tap(event);
  });

  return (
    <Stack gap={0}>
      <UnstyledButton
        ref={pad}
        className={classes.pad}
        mod={{ running: !!output }}
        onClick={({ timeStamp }) => start(timeStamp)}
        onPointerDown={tap}
        onContextMenu={(event) => event.preventDefault()}
        data-autofocus
      >
        <b>{t(output ? "rhythm.pad.tap" : "rhythm.pad.start")}</b>
        {t(output ? "rhythm.pad.keys" : "rhythm.pad.countIn")}
      </UnstyledButton>
      <Button variant="subtle" onClick={stop} style={{ visibility: output ? undefined : "hidden" }}>
        {t("app.cancel")}
      </Button>
    </Stack>
  );
}
