import { Checkbox, NativeSelect, NumberInput, SimpleGrid, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Fold } from "../../app/Fold";
import { useGroups, useMembers } from "../../classrooms/classes";
import { foreignZone } from "../../i18n/format";
import { KINDS } from "../kinds";
import { labelOf } from "../people";
import type { Fields } from "./draft";
import { StrictnessField, useUsualTolerance } from "./StrictnessField";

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
  const usual = useUsualTolerance(draft);
  const attempts = draft.max_attempts ?? (KINDS[draft.kind].unpractised && 1);
  const gist = [
    t(draft.accepts_late ? "assignments.form.late" : "assignments.form.noLate"),
    attempts
      ? t("assignments.form.attemptCount", { count: attempts })
      : t("assignments.form.anyAttempts"),
  ];
  return (
    <Fold
      title={t(usual ? "assignments.form.pitchedRules" : "assignments.form.rules")}
      gist={gist.join(" · ")}
      insist={!!(complaint("opens_at") ?? complaint("max_attempts"))}
    >
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <StrictnessField {...fields} />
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
      hideControls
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
