import { Button, Group, Radio, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { api, bodyOf } from "../../api/client";
import { refresh } from "../../api/queryClient";
import { DeleteDialog, Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import { Row, Rows } from "../../app/Rows";
import { Section } from "../../app/Section";
import { formatBytes } from "../../i18n/format";
import { JobProgress } from "../../jobs/JobProgress";
import { pollWhileWorking } from "../../jobs/state";
import { changing } from "./vocabularies";

const USUAL_MODEL = "openai/whisper-tiny";

/** The administrator's choice of a pretrained encoder. */
export function Encoder() {
  const { t } = useTranslation();
  const [dialog, setDialog] = useState<"add" | "remove" | null>(null);
  const close = () => setDialog(null);
  const { data } = useQuery({
    queryKey: ["vocabularies", "encoder"],
    queryFn: () => bodyOf(api.GET("/api/encoder")),
    refetchInterval: ({ state }) => pollWhileWorking([state.data?.job]),
  });
  // A new encoder changes which methods each vocabulary can use.
  const addedAt = data?.job?.ended_at;
  useEffect(() => void (addedAt && refresh("vocabularies")), [addedAt]);
  if (!data) return null;
  const { in_use: encoder, job } = data;
  return (
    <Section title={t("vocabularies.encoder.title")} lead={t("vocabularies.encoder.lead")}>
      {encoder && (
        <Rows label={t("vocabularies.encoder.title")}>
          <Row
            title={encoder.name}
            detail={t("vocabularies.encoder.inUse", { size: formatBytes(encoder.size_bytes) })}
            after={
              <Button variant="subtle" color="red" px="xs" onClick={() => setDialog("remove")}>
                {t("vocabularies.remove")}
              </Button>
            }
          />
        </Rows>
      )}
      {job && job.state !== "cancelled" && <JobProgress job={job} />}
      <Button variant="default" w="fit-content" onClick={() => setDialog("add")}>
        {t(encoder ? "vocabularies.encoder.replace" : "vocabularies.encoder.add")}
      </Button>
      {dialog === "add" && <AddEncoder onClose={close} />}
      {dialog === "remove" && (
        <DeleteDialog
          title={t("vocabularies.encoder.remove")}
          onClose={close}
          onDelete={() => changing(api.DELETE("/api/encoder"))}
        >
          {t("vocabularies.encoder.warning")}
        </DeleteDialog>
      )}
    </Section>
  );
}

function AddEncoder({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [place, setPlace] = useState<"hub" | "folder">("hub");
  return (
    <Dialog title={t("vocabularies.encoder.add")} onClose={onClose}>
      <Form
        names={["source"]}
        submitLabel={t("vocabularies.encoder.submit")}
        onSubmit={({ source }) => {
          const body = { source, is_folder: place === "folder" };
          return changing(api.PUT("/api/encoder", { body })).then(onClose);
        }}
      >
        {(field) => (
          <>
            <Radio.Group size="md" label={t("vocabularies.encoder.from")} value={place}>
              <Group mt="xs">
                {(["hub", "folder"] as const).map((each) => (
                  <Radio
                    key={each}
                    value={each}
                    label={t(`vocabularies.encoder.${each}.choice`)}
                    onChange={() => setPlace(each)}
                  />
                ))}
              </Group>
            </Radio.Group>
            <TextInput
              key={place}
              {...field("source")}
              label={t(`vocabularies.encoder.${place}.field`)}
              description={t(`vocabularies.encoder.${place}.hint`)}
              defaultValue={place === "hub" ? USUAL_MODEL : ""}
              autoCapitalize="off"
              spellCheck={false}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
