import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import type { Schemas } from "../api/types";
import { ChipField } from "../app/ChipField";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { ProblemAlert } from "../app/ProblemAlert";
import { useStrayFocus } from "../app/useStrayFocus";
import { JobProgress } from "../jobs/JobProgress";
import { hasEnded } from "../jobs/state";
import { RecordingPlayer, type PlayerHandle } from "../media/RecordingPlayer";
import { mixQuery, startMix } from "./requests";
import { VOICES, type Voice } from "./voices";

type Mix = Schemas["Mix"];

/** A singer who was moved less than this was only tuned. */
const OTHER_KEY_CENTS = 50;

export function VirtualChoir({ assignment }: { assignment: number }) {
  const { t } = useTranslation();
  const query = useQuery(mixQuery(assignment));
  const starting = useMutation({ mutationFn: () => startMix(assignment) });
  const button = useStrayFocus(!starting.isPending && query.data?.mix?.job?.ended_at);
  return (
    <Panel title={t("choir.mix.title")} lead={t("choir.mix.lead")}>
      <Loaded query={query}>
        {({ mix }) => {
          const isMade = mix?.duration_s != null;
          return (
            <>
              {mix?.job && <JobProgress job={mix.job} />}
              {isMade && <Listening key={mix.id} mix={mix} />}
              <ProblemAlert problem={starting.error} />
              {(!mix?.job || hasEnded(mix.job)) && (
                <Group>
                  <Button
                    ref={button}
                    variant={isMade && !mix.newer_takes ? "default" : "filled"}
                    loading={starting.isPending}
                    onClick={() => starting.mutate()}
                  >
                    {t(isMade ? "choir.mix.again" : "choir.mix.make")}
                  </Button>
                  {isMade && mix.newer_takes > 0 && (
                    <Text size="sm">{t("choir.mix.newer", { count: mix.newer_takes })}</Text>
                  )}
                </Group>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}

function Listening({ mix }: { mix: Mix }) {
  const { t } = useTranslation();
  const player = useRef<PlayerHandle>(null);
  const [heard, setHeard] = useState<Voice | "all">("all");
  const urlOf = (wanted: string) =>
    mix.stems.find(({ section }) => (section || "all") === wanted)?.url ?? null;

  /** The sections share one clock, so the new one goes on from the same moment. */
  function solo(section: Voice | "all") {
    const timeS = player.current?.timeS() ?? 0;
    flushSync(() => setHeard(section));
    player.current?.playSpan(timeS < (mix.duration_s ?? 0) - 1 ? timeS : 0, Infinity);
  }

  const { id, duration_s } = mix;
  return (
    <>
      <RecordingPlayer
        ref={player}
        label={t("choir.mix.title")}
        recording={{
          id,
          duration_s,
          url: urlOf(heard),
          job: null,
          video_url: null,
          video_job: null,
          removed_at: null,
        }}
      />
      <ChipField
        label={t("choir.mix.hear")}
        choices={(["all", ...VOICES] as const).filter(urlOf)}
        nameOf={(name) => t(name === "all" ? "choir.mix.all" : `choir.voices.${name}`)}
        value={heard}
        onChange={solo}
      />
      <Account mix={mix} />
    </>
  );
}

/** What was done to the takes, and whose are not in it. */
function Account({ mix: { key, singers } }: { mix: Mix }) {
  const { t, i18n } = useTranslation();
  const groups = {
    moved: singers.filter(({ moved_cents: cents }) => Math.abs(cents) >= OTHER_KEY_CENTS),
    far_key: singers.filter(({ left_out: why }) => why === "far_key"),
    unassessed: singers.filter(({ left_out: why }) => why === "unassessed"),
  };
  const list = new Intl.ListFormat(i18n.language, { style: "narrow" });
  const lines = [
    t("choir.mix.voices", { count: singers.filter(({ left_out: why }) => !why).length }),
    key !== 0 && t(key < 0 ? "choir.mix.lower" : "choir.mix.higher", { count: Math.abs(key) }),
    ...(Object.keys(groups) as (keyof typeof groups)[]).map((name) => {
      const names = list.format(groups[name].map(({ student }) => nameOf(student)));
      return names && t(`choir.mix.${name}`, { names });
    }),
  ];
  return (
    <Text size="sm" c="dimmed" style={{ whiteSpace: "pre-line" }}>
      {lines.filter(Boolean).join("\n")}
    </Text>
  );
}
