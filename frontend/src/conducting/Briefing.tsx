import { Group, List, Paper, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Loaded } from "../app/Loaded";
import type { Homework } from "../homework/standing";
import classes from "./Conducting.module.css";
import { Pattern } from "./Pattern";
import { planQuery, type Plan } from "./plan";

export default function Briefing({ homework }: { homework: Homework }) {
  const plan = useQuery(planQuery(homework.id));
  return <Loaded query={plan}>{(found) => <Duties plan={found} />}</Loaded>;
}

/** What a conductor would pencil into the score, in order. */
function Duties({ plan: { beats, changes, entries, voices } }: { plan: Plan }) {
  const { t } = useTranslation();
  const tempo = (beat: number) => String(Math.round(60 / (beats[beat]?.pulse_s ?? 1)));
  const nameOf = (part: number) => voices.find((voice) => voice.part === part)?.name;
  const pattern = beats[0]?.pattern ?? 1;
  const duties = [
    { beat: 0, text: t("conducting.duties.open", { pattern: String(pattern), tempo: tempo(0) }) },
    ...changes.map(({ beat, slower, gradual }) => ({
      beat,
      text: gradual
        ? t(slower ? "conducting.duties.slowDown" : "conducting.duties.speedUp")
        : t(slower ? "conducting.duties.slower" : "conducting.duties.faster", {
            tempo: tempo(beat),
          }),
    })),
    ...entries.map(({ beat, parts }) => ({
      beat,
      text: t("conducting.duties.cue", { name: parts.map(nameOf).join(" + ") }),
    })),
    ...beats.flatMap(({ held }, beat) =>
      held && !beats[beat - 1]?.held ? { beat, text: t("conducting.duties.hold") } : [],
    ),
  ].sort((one, other) => one.beat - other.beat);
  return (
    <Paper withBorder p="md">
      <Title order={2} mb="xs">
        {t("conducting.duties.title")}
      </Title>
      <Group justify="center" align="start">
        <List size="sm" spacing={4} flex="1 1 16rem">
          {duties.map(({ beat, text }, index) => (
            <List.Item key={index}>
              {t("conducting.duties.at", {
                bar: String(beats[beat]?.bar),
                beat: String(beats[beat]?.count),
                text,
              })}
            </List.Item>
          ))}
          <List.Item>{t("conducting.duties.close")}</List.Item>
        </List>
        <div className={classes.sketch}>
          <Pattern pattern={pattern} />
        </div>
      </Group>
    </Paper>
  );
}
