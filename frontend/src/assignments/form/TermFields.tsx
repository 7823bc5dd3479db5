import { Checkbox, NativeSelect, NumberInput, SimpleGrid, TextInput } from "@mantine/core";
import type { ComboboxItem } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useGroups, useMembers } from "../../classrooms/classes";
import { foreignZone } from "../../i18n/format";
import { Fold } from "../Fold";
import { KINDS } from "../kinds";
import { labelOf } from "../people";
import type { Fields } from "./draft";

const tolerancesCents = (usual: number) => ({ gentle: 80, usual, strict: 40, exacting: 25 });

export function AudienceField({ draft: { classroom, group, student }, change }: Fields) {
  const { t } = useTranslation();
  const groups = useGroups(classroom).data ?? [];
  const members = useMembers(classroom).data ?? [];
  const students = members.filter(({ id, standing }) => standing === "active" || id === student);
  const choices = [
    { value: ":", label: t("assignments.form.wholeClass") },
    {
      group: t("assignments.form.aGroup"),
      items: groups.map(({ id, name }) => ({ value: `${id}:`, label: name })),
    },
    {
      group: t("assignments.form.aStudent"),
      items: students.map((member) => ({ value: `:${member.id}`, label: labelOf(member) })),
    },
  ];
  return (
    <NativeSelect
      label={t("assignments.form.audience")}
      data={choices.filter(({ items }) => items?.length !== 0)}
      value={`${group ?? ""}:${student ?? ""}`}
      onChange={({ target }) => {
        const [group, student] = target.value.split(":").map((id) => Number(id) || null);
        change({ group, student });
      }}
    />
  );
}

export function TimeField({ name, ...fields }: Fields & { name: "opens_at" | "due_at" }) {
  const { t, i18n } = useTranslation();
  const zone = foreignZone(i18n.language);
  return (
    <TextInput
      type="datetime-local"
      label={t(`assignments.form.${name}`)}
      description={zone && t("assignments.form.zone", { zone })}
      inputWrapperOrder={["label", "input", "description", "error"]}
      value={fields.draft[name]}
      error={fields.complaint(name)}
      onChange={({ target }) => fields.change({ [name]: target.value })}
    />
  );
}

export function RuleFields(fields: Fields) {
  const { draft, change, complaint } = fields;
  const { t } = useTranslation();
  const usual = KINDS[draft.kind].toleranceCents;
  const attempts = draft.max_attempts ?? (KINDS[draft.kind].unpractised && 1);
  const gist = [
    t(draft.accepts_late ? "assignments.form.late" : "assignments.form.noLate"),
    attempts
      ? t("assignments.form.attemptCount", { count: attempts })
      : t("assignments.form.anyAttempts"),
  ];
  return (
    <Fold
      title={t(usual ? "assignments.form.sungRules" : "assignments.form.rules")}
      gist={gist.join(" · ")}
      insist={!!(complaint("opens_at") ?? complaint("max_attempts"))}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {usual && <StrictnessField {...fields} usual={usual} />}
        <TimeField {...fields} name="opens_at" />
        <AttemptsField {...fields} />
      </SimpleGrid>
      <Checkbox
        size="md"
        label={t("assignments.form.late")}
        checked={draft.accepts_late}
        onChange={({ target }) => change({ accepts_late: target.checked })}
      />
    </Fold>
  );
}

export function AttemptsField({ draft, change, complaint }: Fields) {
  const { t } = useTranslation();
  return (
    <NumberInput
      size="md"
      label={t("assignments.form.attempts")}
      placeholder={KINDS[draft.kind].unpractised ? "1" : t("assignments.form.anyAttempts")}
      min={1}
      allowDecimal={false}
      value={draft.max_attempts ?? ""}
      error={complaint("max_attempts")}
      onChange={(count) => change({ max_attempts: Number(count) || null })}
    />
  );
}

export function StrictnessField({ draft, change, usual }: Fields & { usual: number }) {
  const { t } = useTranslation();
  const tolerances = tolerancesCents(usual);
  const chosen = String(draft.options.tolerance_cents ?? usual);
  const names = Object.keys(tolerances) as (keyof typeof tolerances)[];
  const choices = names.map((name): ComboboxItem => {
    const cents = String(tolerances[name]);
    return { value: cents, label: t(`assignments.strictness.${name}`, { cents }) };
  });
  if (!choices.some(({ value }) => value === chosen))
    choices.push({ value: chosen, label: t("assignments.strictness.other", { cents: chosen }) });
  return (
    <NativeSelect
      label={t("assignments.strictness.label")}
      description={t("assignments.strictness.advice")}
      inputWrapperOrder={["label", "input", "description"]}
      data={choices}
      value={chosen}
      onChange={({ target }) =>
        change({ options: { ...draft.options, tolerance_cents: Number(target.value) } })
      }
    />
  );
}
