import { Group, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** A heading over a list. */
export function Section({ title, lead, action, children }: Props) {
  return (
    <Stack component="section" gap="xs">
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Title order={2}>{title}</Title>
          <Text size="sm" c="dimmed">
            {lead}
          </Text>
        </div>
        {action && <Group flex="none">{action}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
