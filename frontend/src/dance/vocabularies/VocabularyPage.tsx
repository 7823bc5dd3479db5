import { Button } from "@mantine/core";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate, useParams } from "react-router";
import { api } from "../../api/client";
import { DeleteDialog } from "../../app/Dialog";
import { Loaded } from "../../app/Loaded";
import { Page } from "../../app/Page";
import { EditButton } from "../../classrooms/Section";
import { Labels } from "./Labels";
import { NamesDialog } from "./NamesDialog";
import { Results } from "./Results";
import { Trainer } from "./Trainer";
import { at, changing, useNameOf, useVocabulary, type Vocabulary } from "./vocabularies";

export function VocabularyPage() {
  const query = useVocabulary(Number(useParams().id));
  return (
    <Loaded query={query}>{(vocabulary) => <VocabularyView vocabulary={vocabulary} />}</Loaded>
  );
}

function VocabularyView({ vocabulary }: { vocabulary: Vocabulary }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const name = useNameOf()(vocabulary);
  const [dialog, setDialog] = useState<"rename" | "delete" | null>(null);
  const close = () => setDialog(null);
  const params = at(vocabulary);
  const { training } = vocabulary;
  return (
    <Page
      title={name}
      lead={!training && t("vocabularies.untrained")}
      back={{ to: "/dance/vocabularies", label: t("dance.tabs.vocabularies") }}
      actions={<EditButton name={name} onClick={() => setDialog("rename")} />}
    >
      <Trainer vocabulary={vocabulary} />
      {training && <Results vocabulary={vocabulary} training={training} />}
      <Labels vocabulary={vocabulary} />
      {vocabulary.can_delete && (
        <Button
          variant="subtle"
          color="red"
          w="fit-content"
          px="xs"
          leftSection={<Trash2 size={16} />}
          onClick={() => setDialog("delete")}
        >
          {t("vocabularies.delete.title")}
        </Button>
      )}
      {dialog === "rename" && (
        <NamesDialog
          title={t("vocabularies.rename")}
          names={vocabulary}
          onClose={close}
          onSave={(body) => changing(api.PUT("/api/vocabularies/{id}", { params, body }))}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title={t("vocabularies.delete.title")}
          onClose={close}
          onDelete={async () => {
            await api.DELETE("/api/vocabularies/{id}", { params });
            await navigate("/dance/vocabularies");
          }}
        >
          {t("vocabularies.delete.warning")}
        </DeleteDialog>
      )}
    </Page>
  );
}
