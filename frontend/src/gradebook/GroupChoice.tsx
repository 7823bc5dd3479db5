import { NativeSelect } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useGroups } from "../classrooms/classes";

interface Props {
  classroom: number;
  value: number | undefined;
  onChange: (group: number | undefined) => void;
}

/** The whole class or one of its groups. A class with no groups has no such choice. */
export function GroupChoice({ classroom, value, onChange }: Props) {
  const { t } = useTranslation();
  const groups = useGroups(classroom).data;
  if (!groups?.length) return null;
  return (
    <NativeSelect
      aria-label={t("gradebook.group")}
      value={value ?? ""}
      onChange={(event) => onChange(Number(event.currentTarget.value) || undefined)}
      data={[
        { value: "", label: t("gradebook.everyone") },
        ...groups.map(({ id, name }) => ({ value: String(id), label: name })),
      ]}
    />
  );
}
