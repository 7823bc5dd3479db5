import { TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Dialog } from "../../app/Dialog";
import { Form } from "../../app/Form";
import type { Names } from "./vocabularies";

interface Props {
  title: string;
  names?: Names;
  onSave: (names: Names) => Promise<unknown>;
  onClose: () => void;
}

export function NamesDialog({ title, names, onSave, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        names={["name", "name_zh"]}
        submitLabel={t("app.save")}
        onSubmit={(typed) => onSave(typed).then(onClose)}
      >
        {(field) => (
          <>
            <TextInput
              {...field("name")}
              label={t("vocabularies.name")}
              defaultValue={names?.name}
              data-autofocus
            />
            <TextInput
              {...field("name_zh")}
              label={t("vocabularies.nameInChinese")}
              description={t("vocabularies.nameInChineseHint")}
              defaultValue={names?.name_zh}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
