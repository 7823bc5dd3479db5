import { Button, ColorSwatch, Group, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../api/client";
import type { Schemas } from "../api/types";
import { Loaded } from "../app/Loaded";
import { Panel } from "../app/Panel";
import { at } from "../classrooms/classes";
import { excerptProps, type Assigned } from "../feedback/assigned";
import { sheetQuery } from "../library/versions";
import { Notation } from "../notation/Notation";
import { GroupChoice } from "./GroupChoice";
import { colourOf, heatStyles, LEVELS, worstBars } from "./heat";

interface Props {
  assignment: Assigned & { id: number; classroom: { id: number } };
  version: number;
}

/** Where the class, or one group of it, goes wrong in an assignment that is assessed automatically. */
export function HeatMap({ assignment, version }: Props) {
  const { t } = useTranslation();
  const [group, setGroup] = useState<number>();
  const params = { ...at(assignment), query: { group } };
  const heat = useQuery({
    queryKey: ["assignments", assignment.id, "heat", group],
    queryFn: () => bodyOf(api.GET("/api/assignments/{id}/heat-map", { params })),
    placeholderData: keepPreviousData,
  });
  return (
    <Panel title={t("gradebook.heat.title")}>
      <Group>
        <GroupChoice classroom={assignment.classroom.id} value={group} onChange={setGroup} />
      </Group>
      <Loaded query={heat}>
        {({ assessed, unassessed, bars }) => (
          <>
            <Text size="sm" c="dimmed">
              {assessed
                ? t("gradebook.heat.basis", { count: assessed })
                : t("gradebook.heat.empty")}{" "}
              {unassessed > 0 && t("gradebook.heat.unassessed", { count: unassessed })}
            </Text>
            {assessed > 0 && <HeatBars key={group} {...{ assignment, version, bars }} />}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

export function HeatBars({ assignment, version, bars }: Props & { bars: Schemas["HeatBar"][] }) {
  const { t } = useTranslation();
  const sheet = useQuery(sheetQuery(version));
  const [shown, setShown] = useState<Schemas["HeatBar"]>();
  const noteStyles = useMemo(() => heatStyles(bars), [bars]);
  const worst = worstBars(bars);
  if (worst.length === 0) return <Text>{t("gradebook.heat.allRight")}</Text>;
  return (
    <>
      <Group gap="xs" role="group" aria-label={t("gradebook.heat.worst")}>
        {worst.map((each) => (
          <Button
            key={each.bar}
            variant="default"
            px="xs"
            leftSection={<ColorSwatch component="span" size={12} color={colourOf(each)} />}
            onClick={() => setShown(each)}
          >
            {t("feedback.bar", { bar: String(each.bar) })} ·{" "}
            {t("gradebook.heat.share", { wrong: String(each.wrong), judged: String(each.judged) })}
          </Button>
        ))}
      </Group>
      <Loaded query={sheet}>
        {(music) => (
          <Notation
            {...excerptProps(assignment, version)}
            sheet={music}
            noteStyles={noteStyles}
            cursor={shown && { notes: shown.notes.map(({ id }) => id) }}
          />
        )}
      </Loaded>
      <Group gap="0.25rem 1rem" fz="sm" c="dimmed">
        {t("gradebook.heat.numbers")}
        {LEVELS.map(({ name, colour }) => (
          <Group key={name} gap={6}>
            <ColorSwatch size={12} color={colour} />
            {t(`gradebook.heat.levels.${name}`)}
          </Group>
        ))}
      </Group>
    </>
  );
}
