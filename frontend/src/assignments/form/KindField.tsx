import { Chip, Group, Input } from "@mantine/core";
import { useId } from "react";
import { useTranslation } from "react-i18next";
import { KIND_NAMES, type Kind } from "../kinds";

interface Props {
  kind: Kind;
  disabled: boolean;
  onChoose: (kind: Kind) => void;
}

/** Every kind by name, and what the chosen one does. */
export function KindField({ kind, disabled, onChoose }: Props) {
  const { t } = useTranslation();
  const id = useId();
  return (
    <Input.Wrapper
      id={id}
      size="md"
      label={t("assignments.form.kind")}
      labelElement="div"
      description={t(`assignments.kinds.${kind}.advice`)}
      inputWrapperOrder={["label", "input", "description"]}
    >
      <Group
        gap="xs"
        my={6}
        role="radiogroup"
        aria-labelledby={`${id}-label`}
        aria-describedby={`${id}-description`}
      >
        {KIND_NAMES.map((name) => (
          <Chip
            key={name}
            type="radio"
            name={id}
            size="lg"
            checked={name === kind}
            disabled={disabled}
            onChange={() => onChoose(name)}
          >
            {t(`assignments.kinds.${name}.name`)}
          </Chip>
        ))}
      </Group>
    </Input.Wrapper>
  );
}
