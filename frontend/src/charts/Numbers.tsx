import { Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import classes from "./charts.module.css";

interface Props {
  label: string;
  /** The first heading is that of the rows' own headings. */
  head: ReactNode[];
  rows: ReactNode[][];
}

/** A table that scrolls sideways under its rows' headings. */
export function NumberTable({ label, head, rows }: Props) {
  return (
    <div className={classes.numbers} tabIndex={0} role="group" aria-label={label}>
      <Table horizontalSpacing={8}>
        <Table.Thead>
          <Table.Tr>
            {head.map((heading, column) =>
              heading ? (
                <Table.Th key={column} scope="col">
                  {heading}
                </Table.Th>
              ) : (
                <Table.Td key={column} />
              ),
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(([heading, ...cells], row) => (
            <Table.Tr key={row}>
              <Table.Th scope="row">{heading}</Table.Th>
              {cells.map((cell, column) => (
                <Table.Td key={column}>{cell ?? "–"}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}

/** A chart's numbers, folded away under it. */
export function Numbers(props: Props) {
  const { t } = useTranslation();
  return (
    <details>
      <Text component="summary" size="sm" c="var(--accent)" py={6}>
        {t("app.allNumbers")}
      </Text>
      <NumberTable {...props} />
    </details>
  );
}
