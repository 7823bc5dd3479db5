import { Button, Paper, Stack, Text, Title } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Mic } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { useStrayFocus } from "../app/useStrayFocus";
import type { Microphone } from "../recorder/microphone";
import { Monitor } from "../recorder/Monitor";
import { ObstacleAlert } from "../recorder/ObstacleAlert";
import { useRecorder } from "../recorder/useRecorder";
import classes from "./Choir.module.css";
import { RangeBar } from "./RangeBar";
import { findRange, ownRangeQuery } from "./requests";

/** As the server expects them, and the most that it takes of each sweep. */
const READINGS_PER_S = 30;
const LONGEST_SWEEP_S = 60;

type Readings = (number | null)[];

export function RangePage() {
  const { t } = useTranslation();
  const homework = Number(useSearchParams()[0].get("homework"));
  const own = useQuery(ownRangeQuery);
  // A microphone check that never becomes a recording.
  const { state, check, stop } = useRecorder({ limitS: 0, onRecorded: () => {} });
  const finding = useMutation({ mutationFn: findRange, onMutate: stop });
  const onward = useStrayFocus<HTMLAnchorElement>(finding.isSuccess);
  const start = useStrayFocus(finding.error);
  const back = {
    to: homework ? `/homework/${homework}` : "/homework",
    label: t("app.sections.homework"),
  };
  return (
    <Page title={t("choir.range.title")} lead={t("choir.range.lead")} back={back}>
      <Loaded query={own}>
        {({ range, live_pitch: livePitch }) =>
          state.phase === "checking" ? (
            <Sweeps microphone={state.microphone} livePitch={livePitch} onDone={finding.mutate} />
          ) : (
            <Stack>
              {state.phase === "idle" && <ObstacleAlert obstacle={state.obstacle} />}
              <ProblemAlert problem={finding.error} />
              {range && (
                <Paper withBorder p="md" role="status">
                  <Stack gap="xs">
                    <Title order={2}>{t("choir.range.yours")}</Title>
                    <RangeBar range={range} />
                    <Text size="sm">{t("choir.range.sent")}</Text>
                  </Stack>
                </Paper>
              )}
              {finding.isSuccess && (
                <Button component={Link} to={back.to} size="md" ref={onward}>
                  {t("choir.range.done")}
                </Button>
              )}
              <Button
                ref={start}
                size="md"
                variant={range ? "default" : "filled"}
                leftSection={<Mic size={20} />}
                loading={state.phase === "asking" || finding.isPending}
                onClick={check}
              >
                {t(range ? "choir.range.again" : "choir.range.start")}
              </Button>
            </Stack>
          )
        }
      </Loaded>
    </Page>
  );
}

interface SweepsProps {
  microphone: Microphone;
  livePitch: boolean;
  onDone: (sweeps: { downward: Readings; upward: Readings }) => void;
}

function Sweeps({ microphone, livePitch, onDone }: SweepsProps) {
  const { t } = useTranslation();
  const [downward, setDownward] = useState<Readings>();
  const heard = useRef<Readings>([]);
  useEffect(() => {
    const listen = () => heard.current.push(microphone.read().pitch);
    const timer = setInterval(listen, 1000 / READINGS_PER_S);
    return () => clearInterval(timer);
  }, [microphone]);

  function goOn() {
    const sweep = heard.current.splice(0).slice(-LONGEST_SWEEP_S * READINGS_PER_S);
    if (downward) onDone({ downward, upward: sweep });
    else setDownward(sweep);
  }

  const step = downward ? "up" : "down";
  return (
    <Stack>
      <div role="status">
        <Title order={2}>{t(`choir.range.${step}.title`)}</Title>
        <Text>{t(`choir.range.${step}.advice`)}</Text>
      </div>
      <Paper withBorder className={classes.monitor} mod={{ tall: livePitch }}>
        <Monitor microphone={microphone} limitS={0} pitchHidden={!livePitch} />
      </Paper>
      <Button size="md" autoFocus onClick={goOn}>
        {t(`choir.range.${step}.done`)}
      </Button>
    </Stack>
  );
}
