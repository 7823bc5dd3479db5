import { Group, Text } from "@mantine/core";
import logo from "./logo.svg";

export function Brand() {
  return (
    <Group gap="xs" wrap="nowrap">
      <img src={logo} alt="" width={32} height={32} />
      <Text ff="heading" fz="xl" fw={600}>
        MusEd
      </Text>
    </Group>
  );
}
