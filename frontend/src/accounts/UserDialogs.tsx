import {
  Button,
  CopyButton,
  Divider,
  NativeSelect,
  Stack,
  Switch,
  Text,
  Textarea,
  TextInput,
  type NativeSelectProps,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check, Copy, KeyRound } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Role, User } from "../api/types";
import { Dialog } from "../app/Dialog";
import { Form } from "../app/Form";
import { ProblemAlert } from "../app/ProblemAlert";
import { NewPasswordField, UsernameField } from "./fields";
import { nameOf } from "./session";
import { changeUser, createUser, makeLink, type PasswordLink } from "./users";

const ROLES: Role[] = ["student", "teacher", "administrator"];

interface Props {
  onClose: () => void;
  onLink: (link: PasswordLink) => void;
}

export function NewUserDialog({ onClose, onLink }: Props) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("accounts.users.add")} onClose={onClose}>
      <Form
        names={["name", "username", "role", "password"]}
        submitLabel={t("accounts.users.create")}
        onSubmit={async (values) => {
          const user = await createUser({ ...values, role: values.role as Role });
          if (!values.password) onLink(await makeLink(user));
          onClose();
        }}
      >
        {(field) => (
          <>
            <TextInput
              label={t("accounts.name")}
              autoComplete="off"
              data-autofocus
              {...field("name")}
            />
            <UsernameField
              description={t("accounts.usernameRule")}
              autoComplete="off"
              {...field("username")}
            />
            <RoleField {...field("role")} />
            <NewPasswordField
              description={t("accounts.users.passwordOptional")}
              required={false}
              {...field("password")}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

export function EditUserDialog(props: Props & { user: User; onErase: () => void }) {
  const { user, onClose, onLink, onErase } = props;
  const { t } = useTranslation();
  const linking = useMutation({
    mutationFn: makeLink,
    onSuccess(link) {
      onLink(link);
      onClose();
    },
  });
  return (
    <Dialog title={t("accounts.users.edit", { name: user.username })} onClose={onClose}>
      <Stack>
        <Form
          names={["name", "role", "is_active"]}
          submitLabel={t("app.save")}
          onSubmit={async ({ name, role, is_active }) => {
            await changeUser(user, { name, role: role as Role, is_active: Boolean(is_active) });
            onClose();
          }}
        >
          {(field) => (
            <>
              <TextInput
                label={t("accounts.name")}
                defaultValue={user.name}
                data-autofocus
                {...field("name")}
              />
              <RoleField defaultValue={user.role} {...field("role")} />
              <Switch
                size="md"
                label={t("accounts.users.active")}
                defaultChecked={user.is_active}
                {...field("is_active")}
              />
            </>
          )}
        </Form>
        <Divider />
        <ProblemAlert problem={linking.error} />
        <Button
          variant="default"
          leftSection={<KeyRound size={16} />}
          loading={linking.isPending}
          onClick={() => linking.mutate(user)}
        >
          {t("accounts.users.makeLink")}
        </Button>
        {user.role === "student" && (
          <Button variant="subtle" color="red" onClick={onErase}>
            {t("privacy.erase")}
          </Button>
        )}
      </Stack>
    </Dialog>
  );
}

export function LinkDialog({ link, onClose }: { link: PasswordLink; onClose: () => void }) {
  const { t } = useTranslation();
  return (
    <Dialog title={t("accounts.users.linkTitle", { name: nameOf(link.user) })} onClose={onClose}>
      <Stack>
        <Text size="sm">{t("accounts.users.linkAdvice")}</Text>
        <Textarea
          aria-label={t("accounts.users.link")}
          value={link.url}
          rows={3}
          readOnly
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton value={link.url}>
          {({ copied, copy }) => (
            <Button
              leftSection={copied ? <Check size={16} /> : <Copy size={16} />}
              onClick={copy}
              data-autofocus
            >
              {t(copied ? "accounts.users.copied" : "accounts.users.copy")}
            </Button>
          )}
        </CopyButton>
      </Stack>
    </Dialog>
  );
}

function RoleField(props: NativeSelectProps) {
  const { t } = useTranslation();
  const data = ROLES.map((value) => ({ value, label: t(`accounts.roles.${value}`) }));
  return <NativeSelect label={t("accounts.role")} data={data} {...props} />;
}
