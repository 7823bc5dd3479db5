import { Code, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Dialog } from "../app/Dialog";

const EXAMPLES = {
  heading: "B:  Z:",
  settings: "D:  P:  J:",
  lines: "Q:  C:",
  notes: "1 2 3 0",
  octaves: "1' 1,",
  lengths: "5/ 5// 5. 5 -",
  accidentals: "4# 7$ 4=",
  slurs: "(1 2) 5_ 5",
  triplets: "(y1/ 2/ 3/)",
  chords: "[1 3 5] 5[6]",
  marks: "5&tuo 5&mf",
  barlines: "| || |: :|",
  endings: '|["1" … :|]',
  changes: '|"d:G" |"p:3/4"',
  parts: "Q1: Q2: Q1.2:",
  hands: "Q1R: Q1L:",
  words: "@  花~儿",
} as const;

export function Help({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("editor.help.title")} onClose={onClose}>
      <Text size="sm" mb="xs">
        {t("editor.help.lead")}
      </Text>
      <Table horizontalSpacing={4}>
        <Table.Tbody>
          {(Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[]).map((topic) => (
            <Table.Tr key={topic}>
              <Table.Th scope="row">
                <Code style={{ whiteSpace: "pre" }}>{EXAMPLES[topic]}</Code>
              </Table.Th>
              <Table.Td>{t(`editor.help.${topic}`)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Dialog>
  );
}
