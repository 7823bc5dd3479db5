import { Group, Paper, Stack, Title } from "@mantine/core";
import { useId, type ReactNode } from "react";

export function Step(props: { title: string; badge?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <Paper component="section" aria-labelledby={id} withBorder p="md">
      <Stack>
        <Group justify="space-between">
          <Title id={id} order={2}>
            {props.title}
          </Title>
          {props.badge}
        </Group>
        {props.children}
      </Stack>
    </Paper>
  );
}
