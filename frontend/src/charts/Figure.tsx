import { Paper, Stack, Text } from "@mantine/core";

/** One number that sums something up. */
export function Figure(props: { label: string; value: string | number; detail?: string | false }) {
  return (
    <Paper withBorder p="sm">
      <Stack gap={0} ta="center">
        <Text size="xs" c="dimmed">
          {props.label}
        </Text>
        <Text fz="h1" fw={600}>
          {props.value}
        </Text>
        {props.detail && (
          <Text size="xs" c="dimmed">
            {props.detail}
          </Text>
        )}
      </Stack>
    </Paper>
  );
}
