import { Chip, Group, Input } from "@mantine/core";
import { useId } from "react";

interface Props<Value> {
  label: string;
  /** Under the choices. */
  description?: string;
  choices: readonly Value[];
  nameOf: (choice: Value) => string;
  value: Value | undefined;
  disabled?: boolean;
  onChange: (choice: Value) => void;
}

/** One of a dozen or so short choices, all in sight on a phone. */
export function ChipField<Value extends string>(props: Props<Value>) {
  const { label, description, choices, nameOf, value, disabled, onChange } = props;
  const id = useId();
  return (
    <Input.Wrapper
      id={id}
      size="md"
      label={label}
      labelElement="div"
      description={description}
      inputWrapperOrder={["label", "input", "description"]}
    >
      <Group
        gap="xs"
        my={6}
        role="radiogroup"
        aria-labelledby={`${id}-label`}
        aria-describedby={description && `${id}-description`}
      >
        {choices.map((choice) => (
          <Chip
            key={choice}
            type="radio"
            name={id}
            size="md"
            styles={{ label: { height: 40, fontSize: "var(--mantine-font-size-md)" } }}
            checked={choice === value}
            disabled={disabled}
            onChange={() => onChange(choice)}
          >
            {nameOf(choice)}
          </Chip>
        ))}
      </Group>
    </Input.Wrapper>
  );
}
