import { ActionIcon, Button, EmptyState } from "@mantine/core";
import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { DeleteDialog } from "../../app/Dialog";
import { Row, Rows } from "../../app/Rows";
import { Section } from "../../app/Section";
import { at } from "../../classrooms/classes";
import { EditButton } from "../../classrooms/EditButton";
import { NamesDialog } from "./NamesDialog";
import { changing, useNameOf, type Label, type Vocabulary } from "./vocabularies";

type Change = { kind: "add" } | { kind: "rename" | "remove"; label: Label };

export function Labels({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const nameOf = useNameOf();
  const [change, setChange] = useState<Change | null>(null);
  const close = () => setChange(null);
  const { labels, min_tracks } = vocabulary;
  const progressOf = ({ tracks }: Label) =>
    tracks > 0 && tracks < min_tracks
      ? t("vocabularies.labels.lacking", { count: tracks, missing: String(min_tracks - tracks) })
      : t("vocabularies.labels.tracks", { count: tracks });
  return (
    <Section
      title={t("vocabularies.labels.title")}
      action={
        <Button
          variant="default"
          leftSection={<Plus size={16} />}
          onClick={() => setChange({ kind: "add" })}
        >
          {t("vocabularies.labels.add")}
        </Button>
      }
    >
      {labels.length === 0 ? (
        <EmptyState py="lg" description={t("vocabularies.labels.empty")} />
      ) : (
        <Rows label={t("vocabularies.labels.title")}>
          {labels.map((label) => (
            <Row
              key={label.id}
              title={nameOf(label)}
              detail={progressOf(label)}
              after={
                <>
                  <EditButton
                    name={nameOf(label)}
                    onClick={() => setChange({ kind: "rename", label })}
                  />
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    size="lg"
                    aria-label={t("vocabularies.labels.remove", { name: nameOf(label) })}
                    onClick={() => setChange({ kind: "remove", label })}
                  >
                    <Trash2 size={18} />
                  </ActionIcon>
                </>
              }
            />
          ))}
        </Rows>
      )}
      {change?.kind === "add" && (
        <NamesDialog
          title={t("vocabularies.labels.add")}
          onClose={close}
          onSave={(body) =>
            changing(api.POST("/api/vocabularies/{id}/labels", { params: at(vocabulary), body }))
          }
        />
      )}
      {change?.kind === "rename" && (
        <NamesDialog
          title={t("vocabularies.labels.rename")}
          names={change.label}
          onClose={close}
          onSave={(body) =>
            changing(api.PUT("/api/labels/{id}", { params: at(change.label), body }))
          }
        />
      )}
      {change?.kind === "remove" && (
        <DeleteDialog
          title={t("vocabularies.labels.remove", { name: nameOf(change.label) })}
          onClose={close}
          onDelete={() => changing(api.DELETE("/api/labels/{id}", { params: at(change.label) }))}
        >
          {t("vocabularies.labels.warning", { count: change.label.tracks })}
        </DeleteDialog>
      )}
    </Section>
  );
}
