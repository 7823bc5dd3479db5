import {
  PasswordInput,
  TextInput,
  type PasswordInputProps,
  type TextInputProps,
} from "@mantine/core";
import type { RefAttributes } from "react";
import { useTranslation } from "react-i18next";

export function UsernameField(props: TextInputProps & RefAttributes<HTMLInputElement>) {
  const { t } = useTranslation();
  return (
    <TextInput
      label={t("accounts.username")}
      required
      withAsterisk={false}
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      {...props}
    />
  );
}

export function PasswordField(props: PasswordInputProps) {
  const { t } = useTranslation();
  return (
    <PasswordInput
      label={t("accounts.password")}
      required
      withAsterisk={false}
      autoComplete="current-password"
      visibilityToggleButtonProps={{ "aria-label": t("accounts.reveal"), tabIndex: 0, size: 36 }}
      {...props}
    />
  );
}

export function NewPasswordField(props: PasswordInputProps) {
  const { t } = useTranslation();
  return (
    <PasswordField
      autoComplete="new-password"
      description={t("accounts.passwordRule")}
      {...props}
    />
  );
}
