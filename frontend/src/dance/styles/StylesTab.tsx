import { ActionIcon, Button, Checkbox, Group, Stack, Text, TextInput } from "@mantine/core";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { hasStatus } from "../../api/problem";
import { queryClient, refresh } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { DeleteDialog, Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { Loaded } from "../../app/Loaded";
import { Row, Rows } from "../../app/Rows";
import { metreLabel, METRES, useDances, useStyleLabel, type Metre } from "../naming";
import { FASTEST_BPM, SLOWEST_BPM } from "../track/edits";

type Dance = Schemas["Dance"];

const MAX_NAME_LENGTH = 60;
const NEW: Dance = { name: "", name_zh: "", metres: [4], slowest_bpm: 100, fastest_bpm: 120 };

export function StylesTab() {
  return <Loaded query={useDances()}>{(table) => <Table {...table} />}</Loaded>;
}

function Table({ dances, revision }: Schemas["Dances"]) {
  const { t } = useTranslation();
  const labelOf = useStyleLabel();
  const [editing, setEditing] = useState<Dance | null>(null);
  const [deleting, setDeleting] = useState<Dance | null>(null);

  /** Puts `by` in the place of the dance of that name, or at the top. */
  async function replace({ name }: Dance, ...by: Dance[]) {
    const place = dances.findIndex((dance) => dance.name === name);
    const body = {
      revision,
      dances: dances.toSpliced(Math.max(place, 0), Number(place >= 0), ...by),
    };
    try {
      queryClient.setQueryData(["dances"], await bodyOf(api.PUT("/api/dances", { body })));
    } catch (error) {
      if (hasStatus(error, 409)) refresh("dances");
      throw error;
    }
    setEditing(null);
  }

  return (
    <Stack gap="sm">
      <Text c="dimmed">{t("dance.styles.lead")}</Text>
      <Button mr="auto" leftSection={<Plus size={16} />} onClick={() => setEditing(NEW)}>
        {t("dance.styles.add")}
      </Button>
      <Rows label={t("dance.tabs.styles")}>
        {dances.map((dance) => {
          const name = labelOf(dance.name);
          const tempo = t("dance.bpm", { bpm: `${dance.slowest_bpm}–${dance.fastest_bpm}` });
          const tool = { size: 36, variant: "subtle", color: "gray" };
          return (
            <Row
              key={dance.name}
              title={name}
              detail={`${dance.metres.map(metreLabel).join(", ")} · ${tempo}`}
              after={
                <>
                  <ActionIcon
                    {...tool}
                    aria-label={t("dance.styles.edit", { name })}
                    onClick={() => setEditing(dance)}
                  >
                    <Pencil size={16} />
                  </ActionIcon>
                  <ActionIcon
                    {...tool}
                    aria-label={t("dance.styles.delete", { name })}
                    onClick={() => setDeleting(dance)}
                  >
                    <Trash2 size={16} />
                  </ActionIcon>
                </>
              }
            />
          );
        })}
      </Rows>
      {editing && (
        <Dialog
          title={editing === NEW ? t("dance.styles.add") : labelOf(editing.name)}
          onClose={() => setEditing(null)}
        >
          <DanceForm dance={editing} onSave={(dance) => replace(editing, dance)} />
        </Dialog>
      )}
      {deleting && (
        <DeleteDialog
          title={t("dance.styles.delete", { name: labelOf(deleting.name) })}
          onClose={() => setDeleting(null)}
          onDelete={() => replace(deleting)}
        >
          {t("dance.styles.deleteWarning")}
        </DeleteDialog>
      )}
    </Stack>
  );
}

function DanceForm({ dance, onSave }: { dance: Dance; onSave: (dance: Dance) => Promise<void> }) {
  const { t } = useTranslation();
  const [metres, setMetres] = useState(dance.metres);
  const tempo = {
    type: "number",
    min: SLOWEST_BPM,
    max: FASTEST_BPM,
    required: true,
    withAsterisk: false,
  };
  return (
    <Form
      names={["name", "name_zh", "slowest_bpm", "fastest_bpm"]}
      submitLabel={t("app.save")}
      onSubmit={(values) =>
        onSave({
          name: values.name.trim() || values.name_zh.trim(),
          name_zh: values.name_zh.trim(),
          metres,
          slowest_bpm: Number(values.slowest_bpm),
          fastest_bpm: Number(values.fastest_bpm),
        })
      }
    >
      {(field) => (
        <>
          {(["name_zh", "name"] as const).map((name) => (
            <TextInput
              key={name}
              {...field(name)}
              label={t(`dance.styles.${name}`)}
              defaultValue={dance[name]}
              maxLength={MAX_NAME_LENGTH}
              data-autofocus={name === "name_zh" || undefined}
            />
          ))}
          <Checkbox.Group
            size="md"
            label={t("dance.metre")}
            value={metres.map(String)}
            onChange={(chosen) => chosen.length && setMetres(chosen.map(Number).sort() as Metre[])}
          >
            <Group mt={6}>
              {METRES.map((metre) => (
                <Checkbox key={metre} value={String(metre)} label={metreLabel(metre)} />
              ))}
            </Group>
          </Checkbox.Group>
          <Group grow>
            {(["slowest_bpm", "fastest_bpm"] as const).map((name) => (
              <TextInput
                key={name}
                {...field(name)}
                {...tempo}
                label={t(`dance.filters.${name}`)}
                defaultValue={dance[name]}
              />
            ))}
          </Group>
        </>
      )}
    </Form>
  );
}
