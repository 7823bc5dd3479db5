import { ActionIcon, Badge, Button, EmptyState } from "@mantine/core";
import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { User } from "../api/types";
import { Listing, SearchBox, useListing } from "../app/Listing";
import { Page } from "../app/Page";
import { Row } from "../app/Rows";
import { EraseDialog } from "../privacy/EraseDialog";
import { nameOf } from "./session";
import { EditUserDialog, LinkDialog, NewUserDialog } from "./UserDialogs";
import { useUsers, type PasswordLink } from "./users";

export function UsersPage() {
  const { t } = useTranslation();
  const users = useUsers();
  const [editing, setEditing] = useState<User | "new" | null>(null);
  const [link, setLink] = useState<PasswordLink | null>(null);
  const [erasing, setErasing] = useState<User | null>(null);
  const isAlone = !useListing().q && users.data?.count === 1;
  const handlers = { onClose: () => setEditing(null), onLink: setLink };
  return (
    <Page
      title={t("app.sections.users")}
      lead={users.data ? t("accounts.users.count", { count: users.data.count }) : "\u00a0"}
      actions={
        <Button leftSection={<Plus size={16} />} onClick={() => setEditing("new")}>
          {t("accounts.users.add")}
        </Button>
      }
    >
      <SearchBox label={t("accounts.users.search")} />
      <Listing label={t("app.sections.users")} query={users} empty={t("accounts.users.empty")}>
        {(user) => (
          <Row
            key={user.id}
            title={nameOf(user)}
            detail={`${user.username} · ${t(`accounts.roles.${user.role}`)}`}
            after={
              <>
                {!user.is_active && <Badge color="red">{t("accounts.users.inactive")}</Badge>}
                <ActionIcon
                  variant="subtle"
                  size={40}
                  aria-label={t("accounts.users.edit", { name: user.username })}
                  onClick={() => setEditing(user)}
                >
                  <Pencil size={18} />
                </ActionIcon>
              </>
            }
          />
        )}
      </Listing>
      {isAlone && (
        <EmptyState py="lg" description={t("accounts.users.alone")}>
          <Button component={Link} to="/classes" variant="light">
            {t("accounts.users.toClasses")}
          </Button>
        </EmptyState>
      )}
      {editing === "new" ? (
        <NewUserDialog {...handlers} />
      ) : (
        editing && (
          <EditUserDialog
            user={editing}
            {...handlers}
            onErase={() => {
              setErasing(editing);
              setEditing(null);
            }}
          />
        )
      )}
      {erasing && <EraseDialog student={erasing} onClose={() => setErasing(null)} />}
      {link && <LinkDialog link={link} onClose={() => setLink(null)} />}
    </Page>
  );
}
