import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";

/** Lists and records, written out as plain text. */
function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  if (value === null || typeof value !== "object") return String(value ?? "–");
  return `(${Object.entries(value)
    .map(([name, part]) => `${name}: ${inWords(part)}`)
    .join("; ")})`;
}

/** What a student answered beside or in place of a recording, with no verdict on it. */
export function BlindAnswer({ answer }: { answer: Record<string, unknown> }) {
  const { t } = useTranslation();
  return (
    <section>
      <Text fw={600}>{t("marking.blind.answer")}</Text>
      {Object.entries(answer).map(([name, value]) => (
        <Text key={name}>
          <Text span c="dimmed">
            {name}
          </Text>{" "}
          {inWords(value)}
        </Text>
      ))}
    </section>
  );
}
