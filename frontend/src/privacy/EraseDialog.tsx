import { Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { UsernameField } from "../accounts/fields";
import { nameOf } from "../accounts/session";
import { api } from "../api/client";
import { refresh } from "../api/queryClient";
import type { User } from "../api/types";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";

export function EraseDialog({ student, onClose }: { student: User; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("privacy.eraseTitle", { name: nameOf(student) })} onClose={onClose}>
      <Form
        names={["username"]}
        submitLabel={t("privacy.eraseForGood")}
        destructive
        onSubmit={async (body) => {
          await api.POST("/api/users/{id}/erase", { params: { path: { id: student.id } }, body });
          refresh("users");
          onClose();
        }}
      >
        {(field) => (
          <>
            <Text>{t("privacy.consequences")}</Text>
            <Text size="sm" c="dimmed">
              {t("privacy.copies")}
            </Text>
            <UsernameField
              label={t("privacy.confirm", { username: student.username })}
              autoComplete="off"
              data-autofocus
              {...field("username")}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}
