import { SimpleGrid, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Panel } from "../accounts/Panel";
import type { Schemas } from "../api/types";
import type feedback from "../feedback/strings/en";
import { Trend } from "./Trend";

const percent = (share: number) => Math.round(100 * share);
const submittedMs = ({ submitted_at }: Schemas["ProgressEntry"]) =>
  new Date(submitted_at ?? 0).getTime();

/** A small chart for each indicator, and a table of the same numbers. */
export function Skills(props: { entries: Schemas["ProgressEntry"][]; watched?: boolean }) {
  const { t } = useTranslation();
  const { watched } = props;
  const entries = props.entries.map((one) => (watched ? { ...one, indicators: one.watched } : one));
  const title = t(watched ? "progress.watched" : "progress.indicators");
  const measured = entries.filter(({ indicators }) => Object.keys(indicators).length > 0);
  // A skill grows in the order in which the takes were played, which need not be that of the due times.
  measured.sort((first, second) => submittedMs(first) - submittedMs(second));
  const names = [...new Set(measured.flatMap(({ indicators }) => Object.keys(indicators)))];
  const labelOf = (name: string) =>
    t(`feedback.indicators.${name as keyof typeof feedback.indicators}`);
  if (names.length === 0) return null;
  return (
    <Panel title={title} lead={t(watched ? "progress.watchedScale" : "progress.indicatorScale")}>
      <SimpleGrid cols={{ base: 2, sm: 3 }}>
        {names.map((name) => {
          const values = measured.flatMap(({ indicators }) => indicators[name] ?? []).map(percent);
          return (
            <div key={name}>
              <Text size="sm">{labelOf(name)}</Text>
              <Text size="sm" fw={600}>
                {values.length > 1 && `${values[0]}% → `}
                {values.at(-1)}%
              </Text>
              <Trend points={values.map((value) => ({ value }))} height={44} />
            </div>
          );
        })}
      </SimpleGrid>
      <details>
        <Text component="summary" size="sm" c="var(--accent)">
          {t("progress.allValues")}
        </Text>
        <Table.ScrollContainer
          type="native"
          minWidth={110 * (measured.length + 1)}
          tabIndex={0}
          role="group"
          aria-label={title}
        >
          <Table>
            <Table.Thead>
              <Table.Tr>
                <Table.Td />
                {measured.map(({ assignment, title }) => (
                  <Table.Th key={assignment} scope="col">
                    {title}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {names.map((name) => (
                <Table.Tr key={name}>
                  <Table.Th scope="row">{labelOf(name)}</Table.Th>
                  {measured.map(({ assignment, indicators: { [name]: share } }) => (
                    <Table.Td key={assignment}>
                      {share === undefined ? "–" : `${percent(share)}%`}
                    </Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Table.ScrollContainer>
      </details>
    </Panel>
  );
}
