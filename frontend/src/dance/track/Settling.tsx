import { ActionIcon, Badge, Button, Group, NativeSelect, Text } from "@mantine/core";
import { Check, RotateCcw } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useStrayFocus } from "../../app/useStrayFocus";

interface StandingProps {
  /** Of the element, for a screen reader. */
  name: string;
  standing: "guessed" | "confirmed" | "corrected";
  /** Absent where there is nothing to confirm, or no right to. */
  onConfirm?: () => void;
  onReset?: () => void;
}

/** Whether a teacher has vouched for an element, with the way to do so or to take it back. */
export function Standing({ name, standing, onConfirm, onReset }: StandingProps) {
  const { t } = useTranslation();
  const button = useStrayFocus(standing);
  if (standing === "guessed") {
    return (
      onConfirm && (
        <Button
          ref={button}
          flex="none"
          variant="light"
          px="sm"
          leftSection={<Check size={16} />}
          aria-label={t("dance.settling.confirmNamed", { name })}
          onClick={onConfirm}
        >
          {t("dance.settling.confirm")}
        </Button>
      )
    );
  }
  return (
    <Group gap={2} wrap="nowrap" flex="none">
      <Badge>{t(`dance.settling.${standing}`)}</Badge>
      {onReset && (
        <ActionIcon
          ref={button}
          size={36}
          variant="subtle"
          color="gray"
          title={t("dance.settling.reset", { name })}
          aria-label={t("dance.settling.reset", { name })}
          onClick={onReset}
        >
          <RotateCcw size={16} />
        </ActionIcon>
      )}
    </Group>
  );
}

export function standingOf<Value>(settled: Value | null | undefined, found: Value | null) {
  if (settled === null || settled === undefined) return "guessed";
  return settled === found ? "confirmed" : "corrected";
}

interface ChoiceProps {
  name: string;
  choices: string[];
  labelOf: (choice: string) => string;
  found: string | null;
  /** What to say while there is no value. */
  blank?: string;
  settled: string | null | undefined;
  /** Null leaves it to the analysis again. */
  onSettle?: (choice: string | null) => void;
}

/** An element that is one of a list. To choose is to correct it. */
export function Choice(props: ChoiceProps) {
  const { name, choices, labelOf, found, settled, onSettle } = props;
  const { t } = useTranslation();
  const { blank = t("dance.settling.unknown") } = props;
  const value = settled ?? found ?? "";
  const label = (choice: string) => (choice ? labelOf(choice) : blank);
  const select = useStrayFocus<HTMLSelectElement>(value);
  const all = choices.includes(value) ? choices : [value, ...choices];
  return (
    <Group gap="xs" wrap="nowrap" justify="space-between" align="end">
      {onSettle ? (
        <NativeSelect
          ref={select}
          flex={1}
          miw={0}
          label={name}
          labelProps={{ fz: "sm", c: "dimmed", fw: 400 }}
          data={all.map((choice) => ({ value: choice, label: label(choice) }))}
          value={value}
          onChange={(event) => onSettle(event.currentTarget.value || null)}
        />
      ) : (
        <Fact name={name}>{label(value)}</Fact>
      )}
      <Group h={42} flex="none">
        <Standing
          name={name}
          standing={standingOf(settled, found)}
          onConfirm={onSettle && found ? () => onSettle(found) : undefined}
          onReset={onSettle && (() => onSettle(null))}
        />
      </Group>
    </Group>
  );
}

export function Fact({ name, children }: { name: string; children: string }) {
  return (
    <div style={{ minWidth: 0 }}>
      <Text size="sm" c="dimmed">
        {name}
      </Text>
      <Text size="lg" fw={600}>
        {children}
      </Text>
    </div>
  );
}
