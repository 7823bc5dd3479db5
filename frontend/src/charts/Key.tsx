import { Box, Group, Text } from "@mantine/core";

/** What one colour of a drawing stands for. */
export function Key({ colour, height, label }: { colour: string; height: number; label: string }) {
  return (
    <Group gap={6}>
      <Box w={22} h={height} bg={colour} bdrs="xl" />
      <Text size="sm" c="dimmed">
        {label}
      </Text>
    </Group>
  );
}
