import { ActionIcon, Group, Text } from "@mantine/core";
import { Minus, Plus } from "lucide-react";
import classes from "./Transport.module.css";

interface Props {
  label: string;
  shown: string;
  names: { down: string; up: string };
  onStep: (step: 1 | -1) => void;
}

export function Stepper({ label, shown, names, onStep }: Props) {
  return (
    <Group gap={4} wrap="nowrap" role="group" aria-label={label}>
      <Text size="sm" fw={600} flex={1}>
        {label}
      </Text>
      <ActionIcon variant="default" size={36} aria-label={names.down} onClick={() => onStep(-1)}>
        <Minus size={16} />
      </ActionIcon>
      <Text miw={48} ta="center" className={classes.figure} aria-live="polite">
        {shown}
      </Text>
      <ActionIcon variant="default" size={36} aria-label={names.up} onClick={() => onStep(1)}>
        <Plus size={16} />
      </ActionIcon>
    </Group>
  );
}
