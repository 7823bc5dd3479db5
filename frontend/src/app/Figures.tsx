import { Group, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** Names on the left, and their values on the right. */
export function Figures({ of }: { of: [name: string, value: ReactNode][] }) {
  return (
    <Stack component="dl" gap={6} m={0}>
      {of.map(([name, value]) => (
        <Group key={name} justify="space-between" align="baseline" wrap="nowrap">
          <Text component="dt" miw={0} style={{ overflowWrap: "anywhere" }}>
            {name}
          </Text>
          <Text component="dd" fw={600} flex="none">
            {value}
          </Text>
        </Group>
      ))}
    </Stack>
  );
}
