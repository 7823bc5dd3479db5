import { List, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { Fold } from "../app/Fold";
import type { Assignment } from "../assignments/assignments";
import { thinned } from "../charts/scale";
import { Trend } from "../charts/Trend";
import { worstBars } from "../gradebook/heat";
import { HeatBars } from "../gradebook/HeatMap";

/** Ordinary unevenness moves a section's key less than this. */
const NOTABLE_DRIFT_CENTS = 25;
const RULE_CENTS = 50;
const MOST_BAR_LABELS = 8;

interface Props {
  assignment: Assignment;
  section: Schemas["ChoirSection"];
}

/** Closed, it says in a line where the section goes wrong and whether it holds its key. */
export function SectionReport({ assignment, section }: Props) {
  const { t, i18n } = useTranslation();
  const { heat, drift, intervals } = section;
  const cents = drift.reduce(
    (far, { cents }) => (Math.abs(cents) > Math.abs(far) ? cents : far),
    0,
  );
  const way = Math.abs(cents) < NOTABLE_DRIFT_CENTS ? "holds" : cents < 0 ? "sinks" : "rises";
  const key = t(`choir.results.${way}`, { cents: String(Math.abs(cents)) });
  const bars = worstBars(heat.bars).map(({ bar }) => bar);
  const listed = new Intl.ListFormat(i18n.language, { style: "narrow" }).format(
    bars.toSorted((a, b) => a - b).map(String),
  );
  const gist = [
    t("choir.results.takes", { count: heat.assessed }),
    bars.length > 0 && t("choir.results.weak", { count: bars.length, bars: listed }),
    heat.assessed > 0 && key,
  ];
  return (
    <Fold title={t(`choir.voices.${section.voice}`)} gist={gist.filter(Boolean).join(" · ")}>
      {heat.unassessed > 0 && (
        <Text size="sm" c="dimmed">
          {t("gradebook.heat.unassessed", { count: heat.unassessed })}
        </Text>
      )}
      {heat.assessed > 0 && assignment.version && (
        <>
          <HeatBars
            assignment={{ ...assignment, part: section.part }}
            version={assignment.version.id}
            bars={heat.bars}
          />
          {intervals.length > 0 && <Intervals intervals={intervals} singers={heat.assessed} />}
          <div>
            <Title order={3} fz="md">
              {t("choir.results.drift", { key })}
            </Title>
            <Text size="sm" c="dimmed">
              {t("choir.results.driftAdvice")}
            </Text>
          </div>
          <Drift drift={drift} furthestCents={cents} />
        </>
      )}
    </Fold>
  );
}

function Intervals(props: { intervals: Schemas["MissedInterval"][]; singers: number }) {
  const { t } = useTranslation();
  const names = t("choir.results.intervalNames").split("|");
  return (
    <div>
      <Title order={3} fz="md">
        {t("choir.results.intervals")}
      </Title>
      <List size="sm" mt={4}>
        {props.intervals.map(({ bar, semitones, singers, cents }, index) => {
          const size = Math.abs(semitones);
          const name = names[size] ?? t("choir.results.semitones", { semitones: String(size) });
          return (
            <List.Item key={index}>
              {t(cents < 0 ? "choir.results.missedFlat" : "choir.results.missedSharp", {
                bar: String(bar),
                interval: size
                  ? t(`choir.results.${semitones > 0 ? "up" : "down"}`, { name })
                  : name,
                wrong: String(singers),
                of: String(props.singers),
                cents: String(Math.abs(cents)),
              })}
            </List.Item>
          );
        })}
      </List>
    </div>
  );
}

function Drift({ drift, furthestCents }: { drift: Schemas["BarDrift"][]; furthestCents: number }) {
  const top = RULE_CENTS * Math.max(1, Math.ceil(Math.abs(furthestCents) / RULE_CENTS));
  return (
    <Trend
      height={110}
      bottom={-top}
      top={top}
      rules={[-top, 0, top]}
      labels={thinned(
        drift.map(({ bar }) => String(bar)),
        MOST_BAR_LABELS,
      )}
      points={drift.map(({ cents }) => ({ value: cents }))}
    />
  );
}
