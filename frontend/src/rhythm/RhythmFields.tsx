import { NativeSelect, SimpleGrid, Switch } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Fields } from "../assignments/form/draft";
import { optionsOf, TASKS, WAYS } from "./options";
import { PatternPicker } from "./PatternPicker";

export default function RhythmFields(fields: Fields) {
  const { draft, change } = fields;
  const { t } = useTranslation();
  const { task, by, click } = optionsOf(draft);
  const set = (changes: object) => change({ options: { ...draft.options, ...changes } });
  return (
    <>
      {!draft.version && <PatternPicker {...fields} />}
      <SimpleGrid cols={2}>
        <NativeSelect
          label={t("rhythm.task")}
          data={TASKS.map((value) => ({ value, label: t(`rhythm.tasks.${value}.name`) }))}
          value={task}
          onChange={({ target }) => set({ task: target.value })}
        />
        <NativeSelect
          label={t("rhythm.by")}
          data={WAYS.map((value) => ({ value, label: t(`rhythm.ways.${value}`) }))}
          value={by}
          onChange={({ target }) => set({ by: target.value })}
        />
      </SimpleGrid>
      <Switch
        size="md"
        label={t("rhythm.click")}
        checked={click}
        onChange={({ target }) => set({ click: target.checked })}
      />
    </>
  );
}
