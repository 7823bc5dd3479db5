import { Badge, Group, Progress, Stack, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";
import { TableDownload } from "../app/TableDownload";
import { NumberTable } from "../charts/Numbers";
import { fixed, pValue } from "../studies/report/figures";
import type { Round } from "./surveys";
import { useWording } from "./wording";

const TOP_OF_SCALE = { selection: 1, weighting: 5 };

export function Results({ round }: { round: Round }) {
  const { t } = useTranslation();
  const worded = useWording();
  const { overall, groups, kept } = round.results;
  const most = overall.respondents * TOP_OF_SCALE[round.kind];
  const rows = round.factors
    .map((name, index) => ({ name, index, total: overall.totals[index] ?? 0 }))
    .sort((one, other) => other.total - one.total);
  return (
    <Stack gap="sm">
      <Text role="status" fw={500}>
        {t("surveys.answers", { count: overall.respondents })}
      </Text>
      <Table horizontalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={52}>{t("surveys.results.rank")}</Table.Th>
            <Table.Th>{t("surveys.results.factor")}</Table.Th>
            <Table.Th w={68} ta="right">
              {t(`surveys.${round.kind}.total`)}
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ name, index, total }) => (
            <Table.Tr key={name}>
              <Table.Td>{overall.ranks[index]}</Table.Td>
              <Table.Th scope="row" fw={400}>
                <Group justify="space-between" gap={4} mb={4}>
                  {worded(name)}
                  {kept.includes(name) && (
                    <Badge variant="light">{t("surveys.selection.kept")}</Badge>
                  )}
                </Group>
                <Progress aria-hidden size="sm" value={(100 * total) / most} />
              </Table.Th>
              <Table.Td ta="right">{total}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="sm">
        {t("surveys.results.w")} <Agreement tally={overall} />
      </Text>
      <Text size="sm" c="dimmed">
        {t("surveys.results.wAdvice")}
      </Text>
      {groups.length > 0 && <ByGroup groups={groups} rows={rows} />}
      <Downloads round={round} />
    </Stack>
  );
}

type Tally = Schemas["SurveyTally"];

function Agreement({ tally: { concordance } }: { tally: Tally }) {
  const { t } = useTranslation();
  if (!concordance) return t("surveys.results.noW");
  const { w, p } = concordance;
  return `${fixed(w)} (p\u00a0${pValue(p).replace(/^(?=\d)/, "=\u00a0")})`;
}

function ByGroup({ groups, rows }: { groups: Tally[]; rows: { name: string; index: number }[] }) {
  const { t } = useTranslation();
  const worded = useWording();
  const title = t("surveys.results.byGroup");
  const row = (name: string, cell: (tally: Tally) => ReactNode) => [name, ...groups.map(cell)];
  return (
    <div>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <NumberTable
        label={title}
        head={[t("surveys.results.factor"), ...groups.map(({ group }) => worded(group ?? ""))]}
        rows={[
          ...rows.map(({ name, index }) =>
            row(worded(name), ({ totals, ranks }) => `${totals[index]} (${ranks[index]})`),
          ),
          row(t("surveys.results.respondents"), ({ respondents }) => respondents),
          row(t("surveys.results.shortW"), ({ concordance }) => fixed(concordance?.w)),
          row("p", ({ concordance }) => pValue(concordance?.p)),
        ]}
      />
    </div>
  );
}

function Downloads({ round }: { round: Round }) {
  const { t } = useTranslation();
  return (
    <Group>
      {(["results", "answers"] as const).map((table) => {
        const name = t(`surveys.results.download.${table}`);
        return (
          <Group key={table} gap="xs" fz="sm">
            {name}
            <TableDownload path={`/api/survey-rounds/${round.id}`} query={{ table }} name={name} />
          </Group>
        );
      })}
    </Group>
  );
}
