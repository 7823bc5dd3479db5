import { Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: string;
  children: ReactNode;
}

/** One subject on a page of settings. */
export function Panel({ title, lead, children }: Props) {
  return (
    <Paper component="section" withBorder p="lg">
      <Stack>
        <Title order={2}>{title}</Title>
        {lead && (
          <Text size="sm" c="dimmed" mt={-8}>
            {lead}
          </Text>
        )}
        {children}
      </Stack>
    </Paper>
  );
}
