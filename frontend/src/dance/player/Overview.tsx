import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { formatClock } from "../../i18n/format";
import { sectionTint, type Chart } from "../chart";
import classes from "./Player.module.css";
import { useRehearsed, type Rehearsal } from "./Rehearsal";
import { placed, Playhead, Wave } from "./Wave";

interface Props {
  id: string;
  chart: Chart;
  rehearsal: Rehearsal;
  /** Laid over the band of sections. */
  children?: ReactNode;
}

/** The whole track: its sections, its loop, and a place to jump to. */
export function Overview({ id, chart, rehearsal, children }: Props) {
  const { t } = useTranslation();
  const loop = useRehearsed(rehearsal, (state) => state.loop);
  const second = useRehearsed(rehearsal, ({ timeS }) => Math.floor(timeS));
  const whole = { start_s: 0, end_s: chart.duration_s };
  return (
    <div>
      <div className={classes.overview}>
        {chart.sections.map((section, index) => (
          <span
            key={index}
            className={classes.section}
            style={{ ...placed(section, whole), background: sectionTint(chart, index) }}
          >
            {section.label}
          </span>
        ))}
        <div className={classes.whole}>
          <Wave id={id} {...whole} />
          {loop && <div className={classes.loop} style={placed(loop, whole)} />}
          <Playhead rehearsal={rehearsal} shown={whole} />
          <input
            type="range"
            max={Math.floor(chart.duration_s)}
            value={second}
            aria-label={t("media.position")}
            aria-valuetext={formatClock(second)}
            onChange={(event) => rehearsal.seek(event.currentTarget.valueAsNumber)}
            onKeyDown={(event) => event.key.startsWith("Arrow") && event.stopPropagation()}
          />
        </div>
        {children}
      </div>
      <Text size="xs" c="dimmed" className={classes.clocks}>
        <span>{formatClock(second)}</span>
        <span>{formatClock(chart.duration_s)}</span>
      </Text>
    </div>
  );
}
