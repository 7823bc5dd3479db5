import { Button, Group } from "@mantine/core";
import { formatShare } from "../i18n/format";

const SHOWN = 3;

interface Props<Label> {
  /** Best first. */
  guesses: { label: Label; probability: number }[];
  nameOf: (label: Label) => string;
  /** Absent for someone who may only look. */
  onPick?: (label: Label) => void;
}

/** The likeliest answers, each taken with one tap. */
export function Guesses<Label extends string | number>({ guesses, nameOf, onPick }: Props<Label>) {
  return (
    <Group gap={6}>
      {guesses.slice(0, SHOWN).map(({ label, probability }) => (
        <Button
          key={label}
          px="sm"
          radius="xl"
          variant="default"
          disabled={!onPick}
          onClick={() => onPick?.(label)}
        >
          {nameOf(label)} {formatShare(probability)}
        </Button>
      ))}
    </Group>
  );
}
