import { Button, Stack, Text, Textarea, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { useUser } from "../../accounts/session";
import { api } from "../../api/client";
import { Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { Loaded } from "../../app/Loaded";
import { Row, Rows } from "../../app/Rows";
import { Encoder } from "./Encoder";
import { Standing } from "./Standing";
import { changing, useNameOf, useVocabularies } from "./vocabularies";

export function VocabulariesTab() {
  const { t } = useTranslation();
  const nameOf = useNameOf();
  const [adding, setAdding] = useState(false);
  return (
    <Stack>
      <Text c="dimmed">{t("vocabularies.lead")}</Text>
      <Loaded query={useVocabularies()}>
        {(all) => (
          <Rows label={t("dance.tabs.vocabularies")}>
            {all.map((vocabulary) => (
              <Row
                key={vocabulary.id}
                to={String(vocabulary.id)}
                title={nameOf(vocabulary)}
                detail={
                  <Text inherit truncate>
                    {vocabulary.labels.map(nameOf).join(t("vocabularies.comma"))}
                  </Text>
                }
                after={<Standing vocabulary={vocabulary} />}
              />
            ))}
          </Rows>
        )}
      </Loaded>
      <Button w="fit-content" leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
        {t("vocabularies.add.title")}
      </Button>
      {useUser().role === "administrator" && <Encoder />}
      {adding && <NewVocabulary onClose={() => setAdding(false)} />}
    </Stack>
  );
}

function NewVocabulary({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  return (
    <Dialog title={t("vocabularies.add.title")} onClose={onClose}>
      <Form
        names={["name", "labels"]}
        submitLabel={t("vocabularies.add.submit")}
        onSubmit={async ({ name, labels }) => {
          const typed = labels.split(/[\n\t,，、;；]/).filter((label) => label.trim());
          const body = { name, labels: typed };
          const { id } = await changing(api.POST("/api/vocabularies", { body }));
          await navigate(String(id));
        }}
      >
        {(field) => (
          <>
            <TextInput {...field("name")} label={t("vocabularies.name")} data-autofocus />
            <Textarea
              {...field("labels")}
              size="md"
              rows={4}
              label={t("vocabularies.labels.title")}
              description={t("vocabularies.add.hint")}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
