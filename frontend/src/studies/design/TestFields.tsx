import { NativeSelect, Radio, SimpleGrid, Stack } from "@mantine/core";
import type { Dispatch, SetStateAction } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import type { Draft, Fields } from "../../assignments/form/draft";
import {
  ExerciseFields,
  FileFields,
  InstructionsField,
} from "../../assignments/form/ExerciseFields";
import { usePicking } from "../../assignments/form/PiecePicker";
import { RubricFields } from "../../assignments/form/RubricFields";
import { StrictnessField } from "../../assignments/form/StrictnessField";
import { AttemptsField } from "../../assignments/form/TermFields";
import { useNaming } from "../useNaming";
import type { Design, DesignFields } from "./design";

const SUBJECTS = ["singing", "guzheng", "dance"] as const satisfies Design["subject"][];

interface Props extends DesignFields {
  test: Draft;
  setTest: Dispatch<SetStateAction<Draft>>;
  /** Of the test's kind, once fetched. */
  outcomes?: Schemas["KindOutcomes"];
  onBusy: (busy: boolean) => void;
}

export function TestFields(props: Props) {
  const { design, change, outcomes } = props;
  const { t } = useTranslation();
  const isImported = design.outcome === "imported";
  return (
    <>
      <Radio.Group
        size="md"
        label={t("studies.design.source")}
        value={isImported ? "imported" : "score"}
        onChange={(outcome) => change({ outcome: outcome as Design["outcome"] })}
      >
        <SimpleGrid cols={{ base: 1, sm: 2 }} mt={6} verticalSpacing="xs">
          {(["score", "imported"] as const).map((source) => (
            <Radio
              key={source}
              value={source}
              label={t(`studies.design.sources.${source}.name`)}
              description={t(`studies.design.sources.${source}.advice`)}
            />
          ))}
        </SimpleGrid>
      </Radio.Group>
      {!isImported && <Exercise {...props} />}
      {(isImported || outcomes?.subject === null) && (
        <NativeSelect
          label={t("studies.facts.subject")}
          description={t("studies.design.subjectAdvice")}
          data={SUBJECTS.map((value) => ({ value, label: t(`studies.subjects.${value}`) }))}
          value={design.subject}
          onChange={({ target }) => change({ subject: target.value as Design["subject"] })}
        />
      )}
    </>
  );
}

function Exercise({ design, change, test, setTest, outcomes, onBusy }: Props) {
  const { t } = useTranslation();
  const naming = useNaming();
  const picking = usePicking(setTest);
  const fields: Fields = {
    draft: test,
    change: (changes) => setTest((old) => ({ ...old, ...changes })),
    complaint: () => undefined,
  };
  const choices: Pick<Design, "outcome" | "indicator">[] = [
    ...(outcomes?.automatic ? [{ outcome: "score", indicator: "" } as const] : []),
    ...(outcomes?.markable === false ? [] : [{ outcome: "mark", indicator: "" } as const]),
    ...(outcomes?.indicators ?? []).map(
      (indicator) => ({ outcome: "indicator", indicator }) as const,
    ),
  ];
  const keyOf = ({ outcome, indicator }: (typeof choices)[number]) =>
    outcome === "indicator" ? `:${indicator}` : outcome;
  return (
    <>
      <ExerciseFields {...fields} picking={picking} isSettled={false} />
      <NativeSelect
        label={t("studies.facts.outcome")}
        description={t("studies.design.outcomeAdvice")}
        data={choices.map((choice) => ({ value: keyOf(choice), label: naming.outcome(choice) }))}
        value={keyOf(design)}
        onChange={({ target }) => change({ ...choices[target.selectedIndex] })}
      />
      <InstructionsField {...fields} />
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <AttemptsField {...fields} />
        <StrictnessField {...fields} />
      </SimpleGrid>
      <Stack gap="xs">
        <FileFields {...fields} onBusy={onBusy} />
        {design.outcome === "mark" && <RubricFields {...fields} />}
      </Stack>
    </>
  );
}
