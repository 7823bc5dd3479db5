import { useTranslation } from "react-i18next";
import { Loaded } from "../app/Loaded";
import { Page } from "../app/Page";
import { Row, Rows } from "../app/Rows";
import { teachersOf, useClasses } from "./classes";
import { Joining } from "./Joining";

/** A student's classes. */
export function JoinedClasses() {
  const { t } = useTranslation();
  return (
    <Page
      title={t("app.sections.classes")}
      back={{ to: "/homework", label: t("app.sections.homework") }}
    >
      <Joining />
      <Loaded query={useClasses()}>
        {(all) =>
          all.length > 0 && (
            <Rows label={t("app.sections.classes")}>
              {all.map((classroom) => (
                <Row
                  key={classroom.id}
                  title={classroom.name}
                  detail={[classroom.term?.name, teachersOf(classroom)].filter(Boolean).join(" · ")}
                  after={classroom.archived && t("classrooms.archived")}
                />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Page>
  );
}
