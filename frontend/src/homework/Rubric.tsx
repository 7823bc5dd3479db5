import { Stack, Table, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Homework } from "./standing";

/** What the teacher listens for, with the points that they gave once there are any. */
export function Rubric({ criteria, given }: { criteria: Homework["rubric"]; given?: number[] }) {
  const { t } = useTranslation();
  if (!criteria.length) return null;
  return (
    <Stack gap={4}>
      <Title order={2}>{t("homework.rubric")}</Title>
      <Table horizontalSpacing={0} fz="md">
        <Table.Tbody>
          {criteria.map(({ name, points }, index) => (
            <Table.Tr key={index}>
              <Table.Th scope="row" fw={400}>
                {name}
              </Table.Th>
              <Table.Td ta="right" pl="md" style={{ whiteSpace: "nowrap" }}>
                {given ? `${given[index]} / ${points}` : t("homework.points", { count: points })}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}
