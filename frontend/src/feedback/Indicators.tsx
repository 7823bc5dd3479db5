import { Group, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type strings from "./strings/en";
import type { Assessment } from "./verdicts";

/** An indicator under this share is one to work on. */
export const WEAK_SHARE = 0.6;

export function Indicators({ shares }: { shares: Assessment["indicators"] }) {
  return (
    <SimpleGrid cols={{ base: 2, sm: 3 }} verticalSpacing="sm">
      {Object.entries(shares).map(([name, share]) => (
        <Meter key={name} name={name} share={share} />
      ))}
    </SimpleGrid>
  );
}

export function Meter({ name, share, flex }: { name: string; share: number; flex?: number }) {
  const label = useTranslation().t(
    `feedback.indicators.${name as keyof typeof strings.indicators}`,
  );
  const percent = Math.round(100 * share);
  return (
    <Stack gap={2} justify="flex-end" flex={flex}>
      <Group justify="space-between" align="flex-end" gap={4} wrap="nowrap">
        <Text size="sm">{label}</Text>
        <Text size="sm" fw={600} flex="none">
          {percent}%
        </Text>
      </Group>
      <Progress
        size="sm"
        value={percent}
        color={share < WEAK_SHARE ? "red" : undefined}
        aria-label={label}
      />
    </Stack>
  );
}
